import { Conversation } from "./conversation.ts";
import type { CameraReport, Command, Engine, EngineListener, Site } from "./engine.ts";
import { isEditOf } from "./lineage.ts";
import { decodeFrame } from "./protocol.ts";
import type { Questions } from "./talk.ts";
import { socketAddress, tokenHeaders } from "./token.ts";
import { t } from "./ui/language.ts";

const retryMs = 1000;
const refusedStatus = 422;
const noTokenStatus = 401;

/** Its message is for the banner. */
class Refusal extends Error {}

/** `showing` names one opening of a scenario. With it, the engine sends no frames of any other. */
type ServedSite = Site & { showing?: string };

async function download(path: string): Promise<Response> {
  const response = await fetch(path, { headers: tokenHeaders() });
  if (response.status === noTokenStatus) throw new Refusal(t("banner.token"));
  if (response.status === refusedStatus) throw new Refusal(`${t("banner.refused")}\n\n${await response.text()}`);
  if (!response.ok) throw new Error(`${path}: ${response.statusText}`);
  return response;
}

async function downloadSite(): Promise<ServedSite> {
  const response = await download("/site.json");
  const site = (await response.json()) as ServedSite;
  if (response.headers.get("Crossway-Access") !== "view") return site;
  return { ...site, viewOnly: true, readOnly: true, editable: false };
}

/** The engine in the program that served this page. */
export class RemoteEngine implements Engine {
  private socket?: WebSocket;
  private readonly conversation = new Conversation();

  start(listener: EngineListener): void {
    void this.keepConnected(listener);
  }

  send(message: Command | { camera: CameraReport }): void {
    if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(message));
  }

  ask<Topic extends keyof Questions>(
    topic: Topic,
    details: Questions[Topic]["details"],
  ): Promise<Questions[Topic]["answer"] | null> {
    if (this.socket?.readyState !== WebSocket.OPEN) return Promise.resolve(null);
    return this.conversation.ask(topic, details, this.socket.send.bind(this.socket));
  }

  async file(path: string): Promise<ArrayBuffer> {
    return (await download(path)).arrayBuffer();
  }

  private async keepConnected(listener: EngineListener): Promise<never> {
    // A refusal stays on show after the program that made it has ended.
    let refusal: string | undefined;
    let wasTurnedAway = false;
    let site: ServedSite | undefined;
    for (;;) {
      let outcome: "worked" | "turnedAway" | "failed" = "failed";
      const earlier = site;
      try {
        site = await downloadSite();
        refusal = undefined;
        outcome = (await this.show(site, isEditOf(site, earlier), listener)) ? "worked" : "turnedAway";
      } catch (error) {
        if (error instanceof Refusal) refusal = error.message;
        else console.warn(error);
      }
      this.conversation.end();
      // To open another scenario an engine hangs up, and turns away a page that was still loading the old one.
      const isExpected =
        outcome === "worked" || (outcome === "turnedAway" && (!wasTurnedAway || site?.showing !== earlier?.showing));
      wasTurnedAway = outcome === "turnedAway";
      if (isExpected) continue;
      listener.onTrouble(refusal ?? t("banner.gone"));
      await new Promise((resolve) => setTimeout(resolve, retryMs));
    }
  }

  /** Resolves when the connection ends, and says whether any frame came. */
  private async show(site: ServedSite, isEdit: boolean, listener: EngineListener): Promise<boolean> {
    const scenery = await this.file(site.tiles ? "/scenery/ground.glb" : "/scenery.glb");
    if (!isEdit) await listener.onSite(site, scenery);
    // The last picture goes on until an edit has a frame to show: the next edit may come before that.
    let ready: Promise<void> | undefined;
    let worked = false;
    const query = { ...(site.showing !== undefined && { showing: site.showing }), ...(site.tiles && { camera: "1" }) };
    const socket = new WebSocket(socketAddress("/live", query));
    const take = (data: ArrayBuffer | string) => {
      if (typeof data === "string") {
        this.conversation.hear(data, listener);
        return;
      }
      worked = true;
      if (socket.readyState === WebSocket.OPEN) socket.send("seen");
      listener.onFrame(decodeFrame(data, site));
    };
    const held: (ArrayBuffer | string)[] = [];
    const takeHeld = () => {
      held.splice(0).forEach(take);
    };
    const giveUp = () => {
      socket.close();
    };
    this.socket = socket;
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      socket.send("watch");
    };
    socket.onmessage = ({ data }: MessageEvent<ArrayBuffer | string>) => {
      // Only a frame proves that the scenery, too, was of this showing.
      if (isEdit && typeof data !== "string") ready ??= listener.onSite(site, scenery);
      held.push(data);
      if (ready) ready.then(takeHeld, giveUp);
      else if (!isEdit) takeHeld();
    };
    await new Promise((resolve) => (socket.onclose = resolve));
    await ready;
    return worked;
  }
}

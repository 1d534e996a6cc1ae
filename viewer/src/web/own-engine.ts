import { Conversation } from "../conversation.ts";
import type { CameraReport, Command, Engine, EngineListener, Site } from "../engine.ts";
import { decodeFrame } from "../protocol.ts";
import type { Questions } from "../talk.ts";
import { t } from "../ui/language.ts";
import type { Letter, Opening } from "./worker.ts";

/** The engine of an exported page, which runs in a worker. Its files lie beside the page. */
export class OwnEngine implements Engine {
  private worker?: Worker;
  private readonly conversation = new Conversation();

  start(listener: EngineListener): void {
    const giveUp = (cause: unknown) => {
      this.worker?.terminate();
      this.worker = undefined;
      this.conversation.end();
      listener.onTrouble(`${t("banner.stopped")}\n\n${String(cause)}`);
    };
    this.run(listener, giveUp).catch(giveUp);
  }

  send(message: Command | { camera: CameraReport }): void {
    this.worker?.postMessage(JSON.stringify(message));
  }

  ask<Topic extends keyof Questions>(
    topic: Topic,
    details: Questions[Topic]["details"],
  ): Promise<Questions[Topic]["answer"] | null> {
    const { worker } = this;
    if (!worker) return Promise.resolve(null);
    return this.conversation.ask(topic, details, (text) => {
      worker.postMessage(text);
    });
  }

  async file(path: string): Promise<ArrayBuffer> {
    // The light was baked when the page was exported.
    if (path === "/light/bake") return new ArrayBuffer(0);
    // A later export has the same names, and must not be mixed with this one.
    const response = await fetch(`data${path}.bin`, { cache: "no-cache" });
    if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
    return new Response(response.body?.pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();
  }

  private async run(listener: EngineListener, giveUp: (cause: unknown) => void): Promise<void> {
    const [description, scenery, parcel] = await Promise.all([
      this.file("/site.json"),
      this.file("/scenery.glb"),
      this.file("/parcel"),
    ]);
    const site = JSON.parse(new TextDecoder().decode(description)) as Site;
    await listener.onSite(site, scenery);
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    this.worker = worker;
    worker.onerror = ({ message }) => {
      giveUp(message);
    };
    worker.onmessage = ({ data }: MessageEvent<Letter>) => {
      if (typeof data === "string") {
        this.conversation.hear(data, listener);
      } else if (data instanceof ArrayBuffer) {
        worker.postMessage("seen");
        listener.onFrame(decodeFrame(data, site));
      } else {
        giveUp(data.failure);
      }
    };
    const opening: Opening = { script: new URL("engine/crossway.js", location.href).href, parcel };
    worker.postMessage(opening, [parcel]);
  }
}

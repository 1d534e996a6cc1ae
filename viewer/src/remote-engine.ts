import type { Command, Engine, EngineListener, Site } from "./engine.ts";
import { decodeFrame } from "./protocol.ts";

const retryMs = 1000;
const refusedStatus = 422;
const gone = "The engine is not running. Start Crossway again, and this page will reconnect.";

class Refusal extends Error {}

async function download(path: string): Promise<Response> {
  const response = await fetch(path);
  if (response.status === refusedStatus) throw new Refusal(await response.text());
  if (!response.ok) throw new Error(`${path}: ${response.statusText}`);
  return response;
}

/** The engine in the program that served this page. */
export class RemoteEngine implements Engine {
  private socket?: WebSocket;

  start(listener: EngineListener): void {
    void this.keepConnected(listener);
  }

  send(command: Command): void {
    if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(command));
  }

  private async keepConnected(listener: EngineListener): Promise<never> {
    // A refusal stays on show after the program that made it has ended.
    let trouble = gone;
    for (;;) {
      try {
        const site = (await (await download("/site.json")).json()) as Site;
        trouble = gone;
        await listener.onSite(site, await (await download("/scenery.glb")).arrayBuffer());
        await this.receiveFrames(site, listener);
      } catch (error) {
        if (error instanceof Refusal) trouble = `This scenario cannot run.\n\n${error.message}`;
        else console.warn(error);
      }
      listener.onTrouble(trouble);
      await new Promise((resolve) => setTimeout(resolve, retryMs));
    }
  }

  /** Resolves when the connection ends. */
  private receiveFrames(site: Site, listener: EngineListener): Promise<unknown> {
    const socket = new WebSocket(`ws://${location.host}/live`);
    this.socket = socket;
    socket.binaryType = "arraybuffer";
    socket.onmessage = (event: MessageEvent<ArrayBuffer>) => {
      socket.send("seen");
      listener.onFrame(decodeFrame(event.data, site));
    };
    return new Promise((resolve) => (socket.onclose = resolve));
  }
}

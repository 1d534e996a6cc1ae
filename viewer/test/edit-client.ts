import assert from "node:assert/strict";
import { RemoteEditLink } from "../src/edit/link.ts";
import type { Answer, Draft, Request } from "../src/edit/messages.ts";
import type { Command, Frame, Site } from "../src/engine.ts";
import { decodeFrame } from "../src/protocol.ts";
import type { Notices } from "../src/talk.ts";
import { until } from "./program.ts";

export const socketAt = (url: string, path: string) => `${url.replace("http", "ws")}${path}`;

type ServedSite = Site & { showing: string; lineage: string; editable: boolean };

/** Waits until the site that is on show fits. */
export const siteAt = (url: string, fits: (site: ServedSite) => boolean = () => true) =>
  until(async () => [(await (await fetch(`${url}site.json`)).json()) as ServedSite].find(fits));

/** The editor's side of `/edit`, with no browser. */
export class EditClient implements Disposable {
  readonly link: RemoteEditLink;
  private newest?: Draft;

  private constructor(url: string) {
    this.link = new RemoteEditLink(socketAt(url, "edit"));
    this.link.open((draft) => (this.newest = draft));
  }

  static async open(url: string): Promise<EditClient> {
    const client = new EditClient(url);
    await client.awaitDraft(() => true);
    return client;
  }

  get isConnected(): boolean {
    return this.newest !== undefined;
  }

  get draft(): Draft {
    assert.ok(this.newest);
    return this.newest;
  }

  awaitDraft(fits: (draft: Draft) => unknown): Promise<Draft> {
    return until(() => (this.newest && fits(this.newest) ? this.newest : undefined));
  }

  /** It must not be refused. */
  async send(request: Request): Promise<Answer> {
    const answer = await this.link.request(request);
    assert.equal(answer.refusal, undefined);
    return answer;
  }

  async refusalOf(request: Request): Promise<string> {
    return (await this.link.request(request)).refusal?.message ?? "";
  }

  /** Sets a field of the whole site. */
  set(key: string, value: unknown): Promise<Answer> {
    return this.send({ op: "set", ref: { kind: "site", id: "" }, key, value });
  }

  [Symbol.dispose](): void {
    this.link.close();
  }
}

/** Gives commands to the world that is on show, and waits until its frame and its settings fit. */
export async function visit(
  url: string,
  commands: Command[],
  fits: (frame: Frame, settings: Notices["settings"]) => boolean = () => true,
) {
  const site = await siteAt(url);
  const socket = new WebSocket(socketAt(url, `live?showing=${site.showing}`));
  socket.binaryType = "arraybuffer";
  let frame: Frame | undefined;
  let settings: Notices["settings"] | undefined;
  socket.onopen = () => {
    socket.send("watch");
    for (const command of commands) socket.send(JSON.stringify(command));
  };
  socket.onmessage = ({ data }: MessageEvent<ArrayBuffer | string>) => {
    if (typeof data === "string") {
      settings = (JSON.parse(data) as { notices?: Partial<Notices> }).notices?.settings ?? settings;
    } else {
      frame = decodeFrame(data, site);
      socket.send("seen");
    }
  };
  try {
    return await until(() => frame && settings && (fits(frame, settings) ? { frame, settings } : undefined));
  } finally {
    socket.close();
  }
}

/** Opens another scenario, and waits until it is on show. */
export async function openScenario(url: string, scenario: string): Promise<ServedSite> {
  const { lineage } = await siteAt(url);
  const socket = new WebSocket(socketAt(url, "live"));
  socket.onopen = () => {
    socket.send(JSON.stringify({ command: "open", scenario }));
  };
  return siteAt(url, (site) => site.lineage !== lineage);
}

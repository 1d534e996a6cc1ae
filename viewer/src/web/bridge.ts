// The messages between an exported page and the page round its frame. docs/web.md lists them.

import type { Command, Engine, EngineListener, Frame, Site, Triple } from "../engine.ts";
import { countVehicles, countWalkers } from "../movers.ts";
import type { Notices, Questions } from "../talk.ts";
import { throttle } from "../ui/throttle.ts";
import type { Viewer } from "../viewer.ts";

const statusMs = 200;

const isPoint = (value: unknown): value is Triple =>
  Array.isArray(value) && value.length === 3 && value.every(Number.isFinite);

/** All that it tells is public, as the page is. */
const tell = (crossway: string, members: object) => {
  if (parent !== window) parent.postMessage({ ...members, crossway }, "*");
};

/** Stands between the engine and the viewer. */
export class Bridge implements EngineListener {
  private readonly engine: Engine;
  private readonly viewer: Viewer;
  private readonly tellSoon = throttle(statusMs, this.tellStatus.bind(this));
  private site?: Site;
  private frame?: Frame;
  private readonly early: Record<string, unknown>[] = [];

  constructor(engine: Engine, viewer: Viewer) {
    this.engine = engine;
    this.viewer = viewer;
    addEventListener("message", ({ source, data }: MessageEvent<unknown>) => {
      if (source !== parent || typeof data !== "object" || data === null) return;
      if (this.frame) this.obey(data as Record<string, unknown>);
      else this.early.push(data as Record<string, unknown>);
    });
  }

  onSite(site: Site, scenery: ArrayBuffer): Promise<void> {
    this.site = site;
    return this.viewer.onSite(site, scenery);
  }

  onFrame(frame: Frame): void {
    const isFirst = !this.frame;
    this.frame = frame;
    this.viewer.onFrame(frame);
    if (isFirst) tell("ready", { name: this.site?.name, junctions: this.site?.junctions });
    for (const message of this.early.splice(0)) this.obey(message);
    this.tellSoon();
  }

  onNotices(notices: Partial<Notices>): void {
    this.viewer.onNotices(notices);
  }

  onDriver(driver: number): void {
    this.viewer.onDriver(driver);
  }

  onTrouble(message: string): void {
    this.viewer.onTrouble(message);
    tell("trouble", { message });
  }

  private tellStatus(): void {
    if (!this.frame) return;
    const { time, speed, demand, paused, finished, waiting, arrived } = this.frame;
    const [vehicles, walkers] = [countVehicles(this.frame), countWalkers(this.frame)];
    tell("status", { time, speed, demand, paused, finished, vehicles, walkers, waiting, arrived });
  }

  /** The engine checks commands and questions, and ignores those that make no sense. */
  private obey({ crossway: kind, id, ask, ...members }: Record<string, unknown>): void {
    if (kind === "command") {
      this.engine.send(members as Command);
    } else if (kind === "ask" && typeof ask === "string") {
      void this.engine.ask(ask as keyof Questions, members).then((answer) => {
        tell("answer", { id, answer });
      });
    } else if (kind === "look" && isPoint(members.eye) && isPoint(members.target)) {
      this.viewer.look(members.eye, members.target);
    }
  }
}

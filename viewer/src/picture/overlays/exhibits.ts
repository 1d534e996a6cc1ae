// The overlays whose geometry the engine draws.

import { Group, Vector3 } from "three";
import type { Aspect } from "../../engine.ts";
import type { Moment } from "../../playback.ts";
import { tileAt } from "../city/tiling.ts";
import { release } from "../release.ts";
import type { Sight, Stage } from "../stage.ts";
import { Feed } from "./feed.ts";
import type { Ink } from "./inks.ts";
import { decodeDrawing, type Drawing, FixedMarks, Sketch } from "./marks.ts";
import type { Pen } from "./pen.ts";
import type { Probes } from "./probes.ts";

/** One overlay. It is made when it is first switched on. */
export interface Exhibit extends Group {
  show(moment: Moment, sight: Sight): void;
}

export function fetchDrawing(stage: Stage, name: string, use: (drawing: Drawing) => void): void {
  stage.awaiting(stage.engine.file(`/overlays/${name}`).then(decodeDrawing).then(use));
}

/** Of a site in tiles it shows the tile that the camera looks at, and those round it. */
export class Drawn extends Group implements Exhibit {
  protected readonly stage: Stage;
  /** Of a part of a site: the signals or lanes that its numbered inks stand for. */
  protected key?: number[];
  private readonly overlay: string;
  private readonly cover?: number;
  private marks?: FixedMarks;
  private path?: string;
  private isFetching = false;

  constructor(stage: Stage, name: string, cover?: number) {
    super();
    this.stage = stage;
    this.overlay = name;
    this.cover = cover;
    if (!stage.site.tiles) this.fetch(name);
  }

  show(moment: Moment, { target }: Sight): void {
    const { tiles } = this.stage.site;
    if (tiles) this.fetch([this.overlay, ...tileAt(tiles, target)].join("/"));
    if (this.marks) this.colour?.(this.marks.pen, moment);
  }

  protected colour?(pen: Pen, moment: Moment): void;

  private fetch(path: string): void {
    if (this.isFetching || path === this.path) return;
    [this.path, this.isFetching] = [path, true];
    fetchDrawing(this.stage, path, (drawing) => {
      this.isFetching = false;
      this.marks?.removeFromParent().traverse(release);
      this.marks?.pen.dispose();
      this.marks = new FixedMarks(drawing, this.cover);
      this.key = this.stage.site.tiles && [...(drawing.key ?? [])];
      this.add(this.marks);
    });
  }
}

const aspectInks: Record<Aspect, Ink> = {
  red: "stop",
  redYellow: "stop",
  stopThenGo: "stop",
  yellow: "caution",
  flashing: "caution",
  green: "go",
  permitted: "go",
  advance: "advance",
  dark: "dark",
};

export class StopZones extends Drawn {
  constructor(stage: Stage) {
    super(stage, "stopZones");
  }

  protected override colour(pen: Pen, { from }: Moment): void {
    let number = 0;
    const { signalGroups } = this.stage.site;
    for (const signal of this.key ?? signalGroups.keys()) {
      for (let group = 0; group < (signalGroups[signal] ?? 0); group++)
        pen.setNumbered(number++, aspectInks[from.aspects[signal]?.[group] ?? "dark"]);
    }
  }
}

const detectorInks: Ink[] = ["detectorUnheeded", "detectorFree", "detectorOccupied"];

export class Detectors extends Drawn {
  private feed?: Feed<Probes>;
  private lanes?: number[];

  constructor(stage: Stage) {
    super(stage, "detectors", 0.7);
  }

  protected override colour(pen: Pen, moment: Moment): void {
    const { stage, key: lanes } = this;
    if (!this.feed || lanes !== this.lanes)
      this.feed = new Feed(stage, () => stage.engine.ask("probes", { wanted: ["detectors"], lanes }));
    this.lanes = lanes;
    this.feed.refresh(moment);
    if (this.children[0]) this.children[0].visible = this.feed.answer !== undefined;
    this.feed.answer?.detectors?.forEach((state, number) => {
      pen.setNumbered(number, detectorInks[state] ?? "dark");
    });
  }
}

export class Sensors extends Sketch implements Exhibit {
  private readonly feed: Feed<Probes>;
  private readonly near = new Vector3();

  constructor(stage: Stage) {
    super();
    this.feed = new Feed(stage, () => stage.engine.ask("probes", { wanted: ["sensors"], near: this.near.toArray() }));
  }

  show(moment: Moment, { target }: Sight): void {
    this.near.copy(target);
    if (moment.to.cars?.length) this.feed.refresh(moment);
    const [rays, from, to] = [this.feed.answer?.sensors ?? [], new Vector3(), new Vector3()];
    for (let i = 0; i < rays.length; i += 7) {
      const hits = rays[i + 6] === 1;
      this.line(from.fromArray(rays, i), to.fromArray(rays, i + 3), 0.04, hits ? "hit" : "ray");
      if (hits) this.line(to, to, 0.6, "hit");
    }
    this.flush();
  }
}

// The overlays whose geometry the engine draws.

import { Group, Vector3 } from "three";
import type { Aspect } from "../../engine.ts";
import type { Moment } from "../../playback.ts";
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

export class Drawn extends Group implements Exhibit {
  protected pen?: Pen;

  constructor(stage: Stage, name: string, cover?: number) {
    super();
    fetchDrawing(stage, name, (drawing) => {
      const marks = new FixedMarks(drawing, cover);
      this.pen = marks.pen;
      this.add(marks);
    });
  }

  show(moment: Moment): void {
    if (this.pen) this.colour?.(this.pen, moment);
  }

  protected colour?(pen: Pen, moment: Moment): void;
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
    for (const groups of from.aspects) for (const aspect of groups) pen.setNumbered(number++, aspectInks[aspect]);
  }
}

const detectorInks: Ink[] = ["detectorUnheeded", "detectorFree", "detectorOccupied"];

export class Detectors extends Drawn {
  private readonly feed: Feed<Probes>;

  constructor(stage: Stage) {
    super(stage, "detectors", 0.7);
    this.feed = new Feed(stage, () => stage.engine.ask("probes", { wanted: ["detectors"] }));
  }

  protected override colour(pen: Pen, moment: Moment): void {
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

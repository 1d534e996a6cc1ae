import { Line3, Matrix4, Vector3 } from "three";
import type { Triple } from "../../engine.ts";
import type { Moment } from "../../playback.ts";
import type { VehicleReport, WalkerReport } from "../../reports.ts";
import type { Selection } from "../../view-state.ts";
import { axesOf, findMover, type Mover } from "../any-mover.ts";
import type { Stage } from "../stage.ts";
import type { Exhibit } from "./exhibits.ts";
import { Feed } from "./feed.ts";
import type { Ink } from "./inks.ts";
import { circle, Sketch } from "./marks.ts";

const [ring, corners] = [circle(64), circle(24)];
const margin = 0.45;
const arcPieces = 12;
/** Metres of a path within which its owner is looked for. Further on, the path may pass the same spot again. */
const searched = 40;

/** The part of a path that is still ahead of a point on it, or of one that has yet to reach it. */
export function pathAhead(path: Triple[], place: Vector3): Vector3[] {
  const points = path.map((point) => new Vector3(...point));
  let [next, least, covered] = [0, points[0]?.distanceTo(place) ?? 0, 0];
  for (const [i, end] of points.entries()) {
    const piece = new Line3(points[i - 1] ?? end, end);
    if (covered > searched) break;
    covered += piece.distance();
    if (piece.distance() === 0) continue;
    const miss = piece.closestPointToPoint(place, true, new Vector3()).distanceTo(place);
    if (miss < least - 1e-6) [next, least] = [i, miss];
  }
  return points.slice(next);
}

/** Rings the selection, and shows its way ahead and who holds it. */
export class Marker extends Sketch implements Exhibit {
  private readonly stage: Stage;
  private marked?: Selection;
  private feed?: Feed<VehicleReport | WalkerReport>;

  constructor(stage: Stage) {
    super();
    this.stage = stage;
  }

  show(moment: Moment): void {
    const { state, site } = this.stage;
    const selection = state.selection.value;
    if (selection !== this.marked) this.mark(selection);
    const junction = selection?.kind === "junction" ? site.junctions?.[selection.id] : undefined;
    const mover = selection && findMover(site, moment, selection);
    if (junction) {
      const axes = new Matrix4().makeScale(junction.radius, junction.radius, 1).setPosition(...junction.centre);
      axes.elements[14] += site.pavingHeight ?? 0;
      this.loop(ring, axes, 0.25, "selection");
    } else if (mover) {
      if (state.camera.value !== "seat") this.surround(mover, moment, "selection");
      this.feed?.refresh(moment);
      if (this.feed?.answer) this.explain(mover, this.feed.answer, moment);
    }
    this.flush();
  }

  private mark(selection: Selection | undefined): void {
    const { kind, id: serial = 0 } = selection ?? {};
    const reports = kind === "vehicle" || kind === "walker";
    this.marked = selection;
    this.feed = reports ? new Feed(this.stage, () => this.stage.engine.ask(kind, { serial })) : undefined;
  }

  /** A rectangle with round corners, which about a walker is a circle. */
  private surround(mover: Mover, moment: Moment, ink: Ink): void {
    const inset = mover.kind === "walker" ? mover.width / 2 : 0.2;
    const reach = (way: number, size: number) => Math.sign(way + 1e-9) * (size / 2 - inset) + way * (margin + inset);
    const outline = corners.map(([x, y]) => [reach(x, mover.length), reach(y, mover.width)] as const);
    this.loop(outline, axesOf(mover, this.stage.site, moment, new Matrix4()), 0.22, ink);
  }

  private explain(mover: Mover, { path, wait }: VehicleReport | WalkerReport, moment: Moment): void {
    const { site, state } = this.stage;
    const lift = mover.kind === "walker" ? (site.pavingHeight ?? 0) : 0;
    let from = new Vector3(mover.x, mover.y, mover.z);
    for (const point of pathAhead(path, from)) {
      point.z += lift;
      this.line(from, point, mover.kind === "walker" ? 0.15 : 0.3, "selection");
      from = point;
    }
    const by = wait?.by;
    const holder =
      by && findMover(site, moment, { kind: by.kind === "pedestrian" ? "walker" : "vehicle", id: by.serial });
    if (!holder) return;
    this.surround(holder, moment, "holder");
    if (state.camera.value !== "seat") this.arc(mover, holder);
  }

  /** From roof to roof, over whoever is between them. */
  private arc(...movers: [Mover, Mover]): void {
    const [start, end] = movers.map(({ x, y, z, height }) => new Vector3(x, y, z + height)) as [Vector3, Vector3];
    const rise = 0.6 + 0.1 * start.distanceTo(end);
    const at = (share: number) => {
      const point = start.clone().lerp(end, share);
      return point.setZ(point.z + 4 * rise * share * (1 - share));
    };
    for (let i = 0; i < arcPieces; i++) this.line(at(i / arcPieces), at((i + 1) / arcPieces), 0.15, "holder");
    this.line(end, end, 0.55, "holder");
  }
}

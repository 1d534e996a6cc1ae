import { Matrix4, Vector3 } from "three";
import type { ClosedLane, FeedsNotice } from "../../talk.ts";
import type { Stage } from "../stage.ts";
import { circle, Sketch } from "./marks.ts";

const ring = circle(48);
/** Metres between the stripes of a closed lane, and from its edges to theirs. */
const [stripeGap, inset] = [2.5, 0.3];

/** Hatches closed lanes, and flags junctions that a feed has left to their own plans. It is drawn again only when those change. */
export class FeedMarks extends Sketch {
  private readonly stage: Stage;
  private notice?: FeedsNotice;
  private drawn = "";

  constructor(stage: Stage) {
    super();
    this.stage = stage;
  }

  show(): void {
    const notice = this.stage.state.notices.feeds.value;
    if (notice === this.notice) return;
    this.notice = notice;
    const [stale, closed] = [notice?.feeds.flatMap((feed) => feed.fallen_back) ?? [], notice?.closed_lanes ?? []];
    const wanted = JSON.stringify([stale, closed]);
    if (wanted === this.drawn) return;
    this.drawn = wanted;
    for (const lane of closed) this.hatch(lane);
    for (const { name, centre, radius } of this.stage.site.junctions ?? []) {
      if (stale.includes(name)) this.flag(new Vector3(...centre), radius);
    }
    this.flush();
  }

  /** A ring, with an exclamation mark above it. */
  private flag(centre: Vector3, radius: number): void {
    const above = (height: number) => centre.clone().setZ(centre.z + height);
    this.loop(ring, new Matrix4().makeScale(radius, radius, 1).setPosition(centre), 0.6, "caution");
    this.line(above(7), above(7), 1.5, "caution");
    this.line(above(10), above(15), 1.3, "caution");
  }

  private hatch({ path, width }: ClosedLane): void {
    const points = path.map((point) => new Vector3(...point));
    let next = 0;
    for (const [i, end] of points.entries()) {
      const start = points[i - 1] ?? end;
      const length = start.distanceTo(end);
      if (length === 0) continue;
      const ahead = end.clone().sub(start).divideScalar(length);
      const left = new Vector3(-ahead.y, ahead.x, 0).setLength(width / 2 - inset);
      const at = (along: number, side: number) =>
        start.clone().addScaledVector(ahead, along).addScaledVector(left, side);
      for (const side of [-1, 1]) this.line(at(0, side), at(length, side), 0.2, "fixed");
      for (; next < length; next += stripeGap) this.line(at(next, -1), at(next + stripeGap / 2, 1), 0.4, "fixed");
      next -= length;
    }
  }
}

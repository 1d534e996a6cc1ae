import type { Triple } from "../../engine.ts";
import { colours } from "../canvas/looks.ts";
import { handleNear } from "../canvas/picking.ts";
import { apart, bearing, lengthOf, tidy } from "../canvas/plane.ts";
import type { Plot } from "../canvas/plot.ts";
import { type Snap, snap, withRoles } from "../canvas/snapping.ts";
import type { Pair, Ref } from "../messages.ts";
import { word } from "../words.ts";
import { degrees, draped, drawSnap, metres } from "./guides.ts";
import type { Drag, Feedback, Pointer, Tool } from "./tool.ts";

export interface Sketch {
  points: Pair[];
  reach: number;
  loop: boolean;
  /** The points that it starts and ends on. */
  from?: Ref;
  to?: Ref;
}

export interface Drawing {
  hint: string;
  colour: string;
  /** The roles that its points snap to. */
  snapsTo: readonly string[];
  /** The role of the points that it can branch from and join. */
  joins?: string;
  /** How many points it needs, if not two. */
  least?: number;
  /** It ends by itself with this many. */
  most?: number;
  /** Says whether it was taken. */
  finish(sketch: Sketch): Promise<boolean>;
}

/** Draws a line, a click for each point. A sketch that is refused stays, to be mended. */
export class DrawTool implements Tool {
  private readonly drawing: Drawing;
  private points: Snap[] = [];
  private state: "open" | "sent" | "refused" = "open";

  constructor(drawing: Drawing) {
    this.drawing = drawing;
  }

  hint(): string {
    if (this.state === "refused") return "Drag a point or press Backspace to mend it, then Enter. Esc gives up.";
    if (this.points.length === 0 || this.drawing.most) return this.drawing.hint;
    return "Double click or Enter ends. The first point closes a loop. Backspace takes one back.";
  }

  press({ lens, pixel }: Pointer): Drag | undefined {
    const held = handleNear(this.points, lens, pixel);
    if (!held || this.state === "sent") return undefined;
    const index = this.points.indexOf(held);
    return {
      move: (pointer) => {
        const moved = this.aim(pointer, this.points[index - 1]);
        if (moved && index < this.points.length) this.points[index] = moved;
      },
      end: () => undefined,
      paint: (plot, pointer) => this.paintSketch(plot, pointer, this.points[index]),
    };
  }

  click(pointer: Pointer, count: number): Promise<unknown> | undefined {
    const { points, drawing } = this;
    const next = this.aim(pointer, points.at(-1));
    // The first click of a double one may have ended a sketch.
    if (!next || this.state === "sent" || (count > 1 && (points.length === 0 || this.state === "refused")))
      return undefined;
    const own = handleNear(points, pointer.lens, pointer.pixel);
    const last = points.at(-1);
    if (last && (own === last || apart(last.at, next.at) < 0.01)) return this.finish(false);
    if (this.closes(pointer)) return this.finish(true);
    points.push(next);
    this.state = "open";
    const hasJoined = points.length > 1 && this.jointOf(next);
    return hasJoined || points.length === drawing.most ? this.finish(false) : undefined;
  }

  key(key: string): Promise<unknown> | boolean {
    if (this.points.length === 0) return false;
    if (this.state === "sent") return true;
    if (key === "Enter") return this.finish(false) ?? true;
    this.points.length = key === "Escape" ? 0 : this.points.length - 1;
    this.state = "open";
    return true;
  }

  paint(plot: Plot, pointer: Pointer): Feedback {
    const [first, last] = [this.points[0], this.points.at(-1)];
    const closes = this.closes(pointer);
    const next = this.state === "sent" ? undefined : closes ? first : this.aim(pointer, last);
    if (last && next) plot.line(draped(pointer.lens, [last.at, next.at]), { colour: colours.direction, radius: 1 });
    this.paintSketch(plot, pointer, next);
    if (!next) return {};
    plot.dot(next.at, closes ? "ring" : "disc", { colour: this.drawing.colour, radius: closes ? 12 : 4.5 });
    const joint = this.jointOf(next) && word(last ? "Join here" : "Branch from here");
    const label = [closes ? word("Close the loop") : joint, ...(last ? this.measure(last.at, next.at) : [])];
    return { label: label.filter(Boolean).join(" · "), cursor: "crosshair" };
  }

  private measure(last: Triple, next: Triple): string[] {
    const total = lengthOf([...this.points.map(({ at }) => at), next]);
    const sum = this.points.length > 1 ? [`${word("in all")} ${metres(total)}`] : [];
    return apart(last, next) < 0.05 ? sum : [metres(apart(last, next)), degrees(bearing(last, next)), ...sum];
  }

  private paintSketch(plot: Plot, { lens }: Pointer, snapped: Snap | undefined): Feedback {
    const colour = this.state === "refused" ? colours.refused : this.drawing.colour;
    const places = this.points.map(({ at }) => at);
    if (snapped) drawSnap(plot, lens, snapped);
    plot.line(draped(lens, places), { colour, radius: 1.8 });
    for (const at of places) plot.dot(at, "disc", { colour, radius: 5.5 });
    return { cursor: "grabbing" };
  }

  private closes({ lens, pixel }: Pointer): boolean {
    return this.points.length > 2 && handleNear(this.points, lens, pixel) === this.points[0];
  }

  private aim(pointer: Pointer, from: Snap | undefined): Snap | undefined {
    const { at, lens, outline } = pointer;
    return at && snap({ ...pointer, at, from: from?.at, targets: withRoles(outline, this.drawing.snapsTo) }, lens);
  }

  private jointOf(point: Snap | undefined): Ref | undefined {
    return point?.handle && point.handle.role === this.drawing.joins ? point.handle.ref : undefined;
  }

  private finish(loop: boolean): Promise<unknown> | undefined {
    const { points, drawing } = this;
    if (points.length < (drawing.least ?? 2)) return undefined;
    const [from, to] = [this.jointOf(points[0]), loop ? undefined : this.jointOf(points.at(-1))];
    const reach = Math.min(...points.map((point) => point.reach));
    this.state = "sent";
    return drawing.finish({ points: points.map(({ at }) => tidy(at)), reach, loop, from, to }).then((isTaken) => {
      this.state = isTaken ? "open" : "refused";
      if (isTaken) this.points = [];
    });
  }
}

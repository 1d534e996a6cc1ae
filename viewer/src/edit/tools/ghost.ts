import type { Triple } from "../../engine.ts";
import type { Lens } from "../canvas/lens.ts";
import { colours, drawHandle, drawLine } from "../canvas/looks.ts";
import { apart, plus } from "../canvas/plane.ts";
import type { Plot } from "../canvas/plot.ts";
import type { Handle, Line, Outline, Pair, Ref } from "../messages.ts";
import { keyOf, keysOf, wholeOf } from "../refs.ts";
import { endsOf, spotOf } from "./edits.ts";

/** Metres within which a handle of the same thing holds a line. */
const grip = 2;

/** For each point of a line, the share of a move that it makes: all at a held point, and none at one that stays. */
function pullsOn(points: Triple[], pins: { at: Triple; pull: number }[], ends: Set<string>): number[] {
  const pinned = new Map([0, points.length - 1].map((i) => [i, 0]));
  const last = points.length - 1;
  for (const { at, pull } of pins) {
    const misses = points.map((point) => apart(point, at));
    const least = misses.reduce((a, b) => Math.min(a, b), grip);
    for (const [i, miss] of misses.entries()) if (miss <= least + 0.01) pinned.set(i, pull);
  }
  for (const [i, end] of endsOf(points).entries()) if (ends.has(spotOf(end))) pinned.set(i * last, 1);
  const order = [...pinned].sort(([a], [b]) => a - b);
  return order.flatMap(([to, pull], n) => {
    const [from, before] = order[n - 1] ?? [-1, pull];
    return Array.from({ length: to - from }, (_, i) => before + ((pull - before) * (i + 1)) / (to - from));
  });
}

/** A likeness of what a move will do, until the engine has done it. */
export class Ghost {
  readonly handles: Handle[];
  readonly lines: { line: Line; pulls: number[] }[] = [];

  constructor({ handles, lines }: Outline, movers: Ref[]) {
    const [keys, things] = [keysOf(movers), keysOf(movers.map(wholeOf))];
    const isWhole = (ref: Ref) => keys.has(keyOf(wholeOf(ref)));
    const moves = ({ ref }: Handle) => keys.has(keyOf(ref)) || isWhole(ref);
    const roadEnds = lines
      .filter(({ ref, role }) => role === "road" && isWhole(ref))
      .flatMap(({ points }) => endsOf(points));
    const ends = new Set([...handles.filter(moves).map(({ at }) => at), ...roadEnds].map(spotOf));
    this.handles = handles.filter(
      (handle) => moves(handle) || (handle.role === "junction" && ends.has(spotOf(handle.at))),
    );
    const owned = Map.groupBy(handles, ({ ref }) => keyOf(wholeOf(ref)));
    for (const line of lines) {
      const [{ ref, role, points }, thing] = [line, keyOf(wholeOf(line.ref))];
      if (role === "width" || !(things.has(thing) || endsOf(points).some((end) => ends.has(spotOf(end))))) continue;
      const pins = (owned.get(thing) ?? []).map((handle) => ({ at: handle.at, pull: Number(moves(handle)) }));
      const pulls = isWhole(ref) ? points.map(() => 1) : pullsOn(points, pins, ends);
      if (pulls.some((pull) => pull > 0)) this.lines.push({ line, pulls });
    }
  }

  paint(plot: Plot, lens: Lens, by: Pair): void {
    const shifted = (point: Triple, pull: number): Triple => {
      const [x, y, z] = lens.onGround(plus(point, [pull * by[0], pull * by[1]]));
      return [x, y, z + point[2] - lens.heightAt(point[0], point[1])];
    };
    for (const { line, pulls } of this.lines) {
      const points = line.points.map((point, i) => shifted(point, pulls[i] ?? 0));
      drawLine(plot, { ...line, points }, { colour: colours.direction });
    }
    for (const handle of this.handles)
      drawHandle(plot, { ...handle, at: shifted(handle.at, 1) }, { colour: colours.chosen });
  }
}

// What of an outline lies under the pointer. Distances are in pixels, so that picking is as easy from afar.

import type { Triple } from "../../engine.ts";
import type { Handle, Line, Outline, Pair, Ref } from "../messages.ts";
import { keyOf, wholeOf } from "../refs.ts";
import type { Lens } from "./lens.ts";
import { apart, bearing, between, shareAlong, towards } from "./plane.ts";

export const reachPixels = 11;
const linePixels = 7;

export interface Hit {
  ref: Ref;
  /** Of the handle, or the nearest point of the line. */
  at: Triple;
  handle?: Handle;
  line?: Line;
}

export function handleNear<Dot extends { at: Triple }>(dots: Dot[], lens: Lens, pixel: Pair): Dot | undefined {
  let [best, least]: [Dot | undefined, number] = [undefined, reachPixels];
  for (const dot of dots) {
    const seen = lens.project(dot.at);
    const miss = seen ? apart(seen, pixel) : Infinity;
    if (miss < least) [best, least] = [dot, miss];
  }
  return best;
}

function nearestOn(points: Triple[], lens: Lens, pixel: Pair): { at: Triple; miss: number } | undefined {
  let best: { from: Triple; to: Triple; share: number; miss: number } | undefined;
  let [from, start]: [Triple | undefined, Pair | undefined] = [undefined, undefined];
  for (const to of points) {
    const end = lens.project(to);
    if (from && start && end) {
      const share = shareAlong(start, end, pixel);
      const miss = apart(between(start, end, share), pixel);
      if (!best || miss < best.miss) best = { from, to, share, miss };
    }
    from = to;
    start = end;
  }
  if (!best) return undefined;
  // Perspective shortens the further part of a piece.
  const [first, second] = [best.share * lens.metresAt(best.from), (1 - best.share) * lens.metresAt(best.to)];
  const share = first / (first + second);
  const height = best.from[2] + share * (best.to[2] - best.from[2]);
  return { at: [...between(best.from, best.to, share), height], miss: best.miss };
}

/** The nearest of those that are within a few pixels, or within their own width. */
export function lineNear<Path extends Pick<Line, "points" | "width">>(lines: Path[], lens: Lens, pixel: Pair) {
  let best: { line: Path; at: Triple; miss: number } | undefined;
  for (const line of lines) {
    const near = nearestOn(line.points, lens, pixel);
    if (!near || near.miss >= (best?.miss ?? Infinity)) continue;
    if (near.miss <= Math.max(linePixels, (line.width ?? 0) / 2 / lens.metresAt(near.at))) best = { line, ...near };
  }
  return best;
}

/** Counter-clockwise from its front left. */
export function cornersOf({ at, angle = 0, size: [length, width] = [0, 0] }: Handle): Triple[] {
  const [reach, spread] = [Math.hypot(length, width) / 2, Math.atan2(width, length)];
  return [spread, Math.PI - spread, Math.PI + spread, -spread].map((turn) => [
    ...towards(at, angle + turn, reach),
    at[2],
  ]);
}

/** The smallest that holds the pointer. A site plan lies under everything, and would leave nowhere to click. */
function footprintUnder(handles: Handle[], lens: Lens, pixel: Pair): Handle | undefined {
  let [best, least]: [Handle | undefined, number] = [undefined, Infinity];
  for (const handle of handles) {
    const { at, size, angle = 0 } = handle;
    if (!size || handle.role === "plan" || size[0] * size[1] >= least) continue;
    const seen = lens.project(at);
    if (!seen || apart(seen, pixel) * lens.metresAt(at) > size[0] + size[1]) continue;
    const point = lens.levelUnder(pixel, at[2]);
    if (!point) continue;
    const [ahead, aside] = towards([0, 0], bearing(at, point) - angle, apart(at, point));
    if (Math.abs(ahead) <= size[0] / 2 && Math.abs(aside) <= size[1] / 2) [best, least] = [handle, size[0] * size[1]];
  }
  return best;
}

/** A handle comes before a footprint, and that before a line that is not right under the pointer. */
export function pick({ handles, lines }: Outline, lens: Lens, pixel: Pair): Hit | undefined {
  const hitOf = (handle: Handle) => ({ ref: handle.ref, at: handle.at, handle });
  const handle = handleNear(handles, lens, pixel);
  if (handle) return hitOf(handle);
  const [near, footprint] = [lineNear(lines, lens, pixel), footprintUnder(handles, lens, pixel)];
  if (near && (!footprint || near.miss <= linePixels / 2)) return { ref: near.line.ref, at: near.at, line: near.line };
  return footprint && hitOf(footprint);
}

/** The place at a pixel: on a road, if one is seen there above the land. */
export function placeUnder({ lines }: Outline, lens: Lens, pixel: Pair): Triple | undefined {
  const ground = lens.groundUnder(pixel);
  const roads = lines.filter(({ role }) => role === "road");
  const deck = lineNear(roads, lens, pixel)?.at;
  const isRaised = deck && deck[2] > lens.heightAt(deck[0], deck[1]) + 0.5;
  return (isRaised ? lens.levelUnder(pixel, deck[2]) : undefined) ?? ground;
}

/** The handles that fit, and the things whose lines all do. */
export function gather({ handles, lines }: Outline, fits: (point: Triple) => boolean): Ref[] {
  const things = new Map<string, Ref | undefined>();
  for (const { ref, points, role } of lines) {
    const key = keyOf(wholeOf(ref));
    if (role === "width" || ref.kind === "terrain" || ref.kind === "plan") continue;
    things.set(key, (things.get(key) ?? !things.has(key)) && points.every(fits) ? wholeOf(ref) : undefined);
  }
  const points = handles.filter(({ at, role }) => role !== "plan" && fits(at)).map(({ ref }) => ref);
  return [...points, ...[...things.values()].filter((ref) => ref !== undefined)];
}

export function inBox(outline: Outline, lens: Lens, a: Pair, b: Pair): Ref[] {
  return gather(outline, (point) => {
    const seen = lens.project(point);
    return !!seen && (seen[0] - a[0]) * (seen[0] - b[0]) <= 0 && (seen[1] - a[1]) * (seen[1] - b[1]) <= 0;
  });
}

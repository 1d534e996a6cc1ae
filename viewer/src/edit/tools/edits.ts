// The requests that move, delete or copy a selection, each thing once.

import { partsOf } from "../canvas/outline-layer.ts";
import { plus, tidy } from "../canvas/plane.ts";
import type { Triple } from "../../engine.ts";
import type { Outline, Pair, Ref, Request } from "../messages.ts";
import { distinct, keyOf, keysOf, wholeOf } from "../refs.ts";

/** These lie on something else, which takes them along. */
const riders = ["crosswalk", "bus_stop", "spawner", "car"];

export const asOne = (edits: Request[]): Request | undefined => (edits.length > 1 ? { op: "batch", edits } : edits[0]);

/** Where a line ends, to match with a handle that lies there. */
export const spotOf = ([x, y]: Triple) => `${Math.round(10 * x)} ${Math.round(10 * y)}`;
export const endsOf = (points: Triple[]) => [...points.slice(0, 1), ...points.slice(-1)];

function withoutPartsOfWholes(refs: Ref[]): Ref[] {
  const keys = keysOf(refs);
  return distinct(refs).filter((ref) => ref.part === undefined || !keys.has(keyOf(wholeOf(ref))));
}

/** What moves with a selection. Roads share their junctions, so among other things they move by their points. */
export function moversOf(outline: Outline, selected: Ref[]): Ref[] {
  const refs = withoutPartsOfWholes(selected);
  if (refs.length === 1) return refs;
  const isRoad = ({ kind, part }: Ref) => kind === "road" && part === undefined;
  const roads = refs.filter(isRoad);
  const [keys, lines] = [keysOf(roads), partsOf(outline, roads).lines];
  const ends = new Set(lines.flatMap(({ points }) => endsOf(points).map(spotOf)));
  const points = outline.handles.filter(
    ({ ref, role, at }) => keys.has(keyOf(wholeOf(ref))) || (role === "junction" && ends.has(spotOf(at))),
  );
  return distinct([...points.map(({ ref }) => ref), ...refs.filter((ref) => !isRoad(ref))]);
}

export function moves(outline: Outline, selected: Ref[], by: Pair, reach = 0): Request[] {
  const refs = moversOf(outline, selected);
  const places = new Map(partsOf(outline, refs).handles.map(({ ref, at }) => [keyOf(ref), at]));
  return refs
    .toSorted((a, b) => Number(riders.includes(a.kind)) - Number(riders.includes(b.kind)))
    .map((ref) => {
      const at = places.get(keyOf(ref));
      return {
        op: "move",
        ref,
        reach: refs.length > 1 ? 0 : reach,
        ...(at ? { to: tidy(plus(at, by)) } : { by: tidy(by) }),
      };
    });
}

export const deletions = (selected: Ref[]): Request[] =>
  withoutPartsOfWholes(selected).map((ref) => ({ op: "delete", ref }));

/** A point stands for its whole thing. A road brings its own junctions. */
export function copies(selected: Ref[], by: Pair): Request[] {
  const things = distinct(selected.map(wholeOf));
  const hasRoad = things.some(({ kind }) => kind === "road");
  return things
    .filter(({ kind }) => kind !== "junction" || !hasRoad)
    .map((ref) => ({ op: "duplicate", ref, by: tidy(by) }));
}

import type { Triple } from "../../engine.ts";
import type { Hit } from "../canvas/picking.ts";
import { apart, minus, plus } from "../canvas/plane.ts";
import { type Snap, snap, withRoles } from "../canvas/snapping.ts";
import type { Outline, Pair, Ref, Request } from "../messages.ts";
import { moversOf, moves } from "./edits.ts";
import { Ghost } from "./ghost.ts";
import { drawSnap, metres } from "./guides.ts";
import type { Drag, Pointer } from "./tool.ts";

/** For the role of a handle, the roles that it snaps to. */
export const magnets = {
  junction: ["junction", "road"],
  waypoint: ["waypoint"],
  coursePoint: ["coursePoint"],
  spawner: ["footpath"],
  crosswalk: ["road"],
  stop: ["road"],
  car: ["course"],
  corner: ["corner"],
};

/** Nothing snaps to what moves with it. */
function targetsFor(outline: Outline, role: string | undefined, ghost: Ghost): Outline {
  const { handles, lines } = withRoles(outline, (magnets as Partial<Record<string, string[]>>)[role ?? ""] ?? []);
  const moving = new Set([...ghost.handles, ...ghost.lines.map(({ line }) => line)]);
  return { handles: handles.filter((each) => !moving.has(each)), lines: lines.filter((each) => !moving.has(each)) };
}

/** Drags a selection by what was `held`. The engine hears of it once, at the end. */
export function moveDrag(
  start: Pointer,
  held: Hit,
  selected: Ref[],
  send: (edits: Request[]) => Promise<unknown>,
): Drag {
  const { outline } = start;
  const ghost = new Ghost(outline, moversOf(outline, selected));
  const targets = targetsFor(outline, held.handle?.role, ghost);
  // What is held keeps its height above the land, and its place beside the pointer.
  const lift = held.at[2] - start.lens.heightAt(held.at[0], held.at[1]);
  const under = ({ lens, pixel }: Pointer) =>
    lift > 0.5 ? lens.levelUnder(pixel, held.at[2]) : lens.groundUnder(pixel);
  const offset = minus(held.at, under(start) ?? held.at);
  let goal: Snap = { at: held.at, reach: 0 };
  const by = (): Pair => minus(goal.at, held.at);
  return {
    move(pointer) {
      const place = under(pointer);
      if (!place) return;
      const at: Triple = [...plus(place, offset), place[2]];
      goal = snap({ ...pointer, at, targets, from: held.at }, pointer.lens);
    },
    end: () => (apart(goal.at, held.at) < 0.01 ? undefined : send(moves(outline, selected, by(), goal.reach))),
    paint(plot, { lens }) {
      drawSnap(plot, lens, goal);
      ghost.paint(plot, lens, by());
      return { label: metres(apart(goal.at, held.at)), cursor: "grabbing" };
    },
  };
}

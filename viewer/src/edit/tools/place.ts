import { colours, drawHandle, drawLine } from "../canvas/looks.ts";
import { pick } from "../canvas/picking.ts";
import { tidy } from "../canvas/plane.ts";
import { snap, withRoles } from "../canvas/snapping.ts";
import type { Pair, Ref } from "../messages.ts";
import { drawSnap } from "./guides.ts";
import type { Pointer, Tool } from "./tool.ts";

export interface Placing {
  hint: string;
  /** Of the handle that it will have. */
  role: string;
  snapsTo: readonly string[];
  place(where: { at: Pair; reach: number }): Promise<unknown>;
}

/** Puts something down with each click. */
export function placeTool(placing: Placing): Tool {
  const aim = (pointer: Pointer) => {
    const { at, lens, outline } = pointer;
    return at && snap({ ...pointer, at, targets: withRoles(outline, placing.snapsTo) }, lens);
  };
  return {
    hint: () => placing.hint,
    click(pointer, count) {
      const spot = count === 1 ? aim(pointer) : undefined;
      return spot && placing.place({ at: tidy(spot.at), reach: spot.reach });
    },
    paint(plot, pointer) {
      const spot = aim(pointer);
      if (!spot) return {};
      drawSnap(plot, pointer.lens, spot);
      drawHandle(plot, { ref: { kind: "", id: "" }, role: placing.role, at: spot.at }, { room: undefined });
      return { cursor: "crosshair" };
    },
  };
}

/** Waits for a click on a thing of one kind. */
export function pickTool(hint: string, kind: string, onPick: (ref: Ref) => void): Tool {
  const aim = ({ outline: { handles, lines }, lens, pixel }: Pointer) => {
    const fits = ({ ref, role }: { ref: Ref; role: string }) => ref.kind === kind || role === kind;
    return pick({ handles: handles.filter(fits), lines: lines.filter(fits) }, lens, pixel);
  };
  return {
    hint: () => hint,
    click(pointer) {
      const hit = aim(pointer);
      if (hit) onPick(hit.ref);
      return undefined;
    },
    paint(plot, pointer) {
      const hit = aim(pointer);
      if (hit?.line) drawLine(plot, hit.line, { colour: colours.spawner, radius: 2.2 });
      if (hit) plot.dot(hit.at, "ring", { colour: colours.spawner, radius: 12 });
      return { cursor: hit ? "pointer" : "crosshair", label: hit?.ref.id };
    },
  };
}

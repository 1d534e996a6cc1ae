// The grips that turn and scale the one thing that is selected.

import type { Triple } from "../../engine.ts";
import type { Lens } from "../canvas/lens.ts";
import { colours, drawHandle } from "../canvas/looks.ts";
import { apart, bearing, roundTo, towards } from "../canvas/plane.ts";
import type { Plot } from "../canvas/plot.ts";
import { angleStep } from "../canvas/snapping.ts";
import type { Handle, Request } from "../messages.ts";
import { degrees } from "./guides.ts";
import type { Drag } from "./tool.ts";

export interface Grip {
  op: "turn" | "scale";
  at: Triple;
  handle: Handle;
}

/** They stand clear of the handle, however small its thing is on the screen. */
export function gripsOf(handle: Handle, lens: Lens): Grip[] {
  const { at, angle, scales, size: [length, width] = [0, 0] } = handle;
  const pixel = lens.metresAt(at);
  const grip = (op: Grip["op"], turn: number, reach: number): Grip => ({
    op,
    handle,
    at: [...towards(at, (angle ?? 0) + turn, reach), at[2]],
  });
  const turn = grip("turn", 0, length / 2 + 36 * pixel);
  const scale = grip(
    "scale",
    -Math.atan2(width || 1, length || 1),
    Math.max(Math.hypot(length, width) / 2, 30 * pixel),
  );
  return [...(angle === undefined ? [] : [turn]), ...(scales ? [scale] : [])];
}

export function drawGrip(plot: Plot, { op, at, handle }: Grip): void {
  plot.line([handle.at, at], { colour: colours.chosen, radius: 0.6 });
  plot.dot(at, op === "turn" ? "disc" : "square", { colour: colours.chosen, radius: 6 });
}

export function gripDrag({ op, at, handle }: Grip, send: (edits: Request[]) => Promise<unknown>): Drag {
  let [angle, factor] = [handle.angle ?? 0, 1];
  return {
    move({ lens, pixel, isStepped }) {
      const place = lens.levelUnder(pixel, at[2]);
      if (!place) return;
      if (op === "turn") angle = roundTo(bearing(handle.at, place), isStepped ? angleStep : Math.PI / 180);
      else factor = Math.max(0.1, roundTo(apart(handle.at, place) / apart(handle.at, at), isStepped ? 0.25 : 0.01));
    },
    end: () => send([{ op, ref: handle.ref, ...(op === "turn" ? { angle } : { factor }) }]),
    paint(plot, { lens }) {
      const { size } = handle;
      const ghost: Handle = { ...handle, angle, size: size && [factor * size[0], factor * size[1]] };
      drawHandle(plot, ghost, { colour: colours.direction });
      for (const grip of gripsOf(ghost, lens)) if (grip.op === op) drawGrip(plot, grip);
      return { label: op === "turn" ? degrees(angle) : `× ${factor.toFixed(2)}`, cursor: "grabbing" };
    },
  };
}

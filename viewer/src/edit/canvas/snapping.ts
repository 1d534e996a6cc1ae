// Where a point comes to rest. Whether that joins anything is for the engine to say.

import type { Triple } from "../../engine.ts";
import type { Handle, Line, Outline } from "../messages.ts";
import type { Lens } from "./lens.ts";
import { handleNear, lineNear, reachPixels } from "./picking.ts";
import { apart, bearing, roundTo, towards } from "./plane.ts";

export const angleStep = Math.PI / 12;
const gridSteps = [0.1, 0.5, 1, 2, 5, 10, 20, 50, 100, 200];
const leastGridPixels = 14;

export interface Aim {
  /** Where the point would be without snapping. */
  at: Triple;
  /** What it may snap to. */
  targets: Outline;
  /** Angles are measured from here. */
  from?: Triple;
  hasGrid: boolean;
  /** Shift. */
  isStepped: boolean;
  /** Alt. */
  isFree: boolean;
}

export interface Snap {
  at: Triple;
  /** Metres within which the engine is to join it to what is there. */
  reach: number;
  handle?: Handle;
  line?: Line;
  /** Of the grid, or of the angle, that it keeps to. */
  grid?: number;
  angle?: number;
}

/** The finest that is easy to hit at this zoom. */
export const gridAt = (lens: Lens, point: Triple) =>
  gridSteps.find((step) => step >= leastGridPixels * lens.metresAt(point)) ?? 500;

/** The parts of an outline that have one of these roles. */
export const withRoles = ({ handles, lines }: Outline, roles: readonly string[]): Outline => ({
  handles: handles.filter(({ role }) => roles.includes(role)),
  lines: lines.filter(({ role }) => roles.includes(role)),
});

/** A handle comes first, then a held angle, a line and the grid. */
export function snap({ at, targets, from, hasGrid, isStepped, isFree }: Aim, lens: Lens): Snap {
  const pixel = lens.project(at);
  if (isFree || !pixel) return { at, reach: 0 };
  const reach = Math.max(0.25, Math.round(100 * reachPixels * lens.metresAt(at)) / 100);
  const handle = handleNear(targets.handles, lens, pixel);
  if (handle) return { at: handle.at, reach, handle };
  const grid = hasGrid ? gridAt(lens, at) : undefined;
  if (isStepped && from) {
    const angle = roundTo(bearing(from, at), angleStep);
    const length = apart(from, at) * Math.cos(bearing(from, at) - angle);
    return { at: lens.onGround(towards(from, angle, grid ? roundTo(length, grid) : length)), reach, angle };
  }
  const near = lineNear(targets.lines, lens, pixel);
  if (near) return { at: near.at, reach, line: near.line };
  return { at: grid ? lens.onGround([roundTo(at[0], grid), roundTo(at[1], grid)]) : at, reach, grid };
}

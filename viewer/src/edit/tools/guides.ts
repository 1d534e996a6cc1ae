// What tools draw to show where a point will go.

import type { Triple } from "../../engine.ts";
import { circle } from "../../picture/overlays/marks.ts";
import type { Lens } from "../canvas/lens.ts";
import { colours, drawLine } from "../canvas/looks.ts";
import { apart, between, type Flat, plus, towards } from "../canvas/plane.ts";
import type { Plot } from "../canvas/plot.ts";
import type { Snap } from "../canvas/snapping.ts";

const gridCells = 5;
const unitCircle = circle(64);

export const metres = (length: number) => `${length.toFixed(length < 100 ? 1 : 0)} m`;
export const degrees = (angle: number) => `${((Math.round((180 * angle) / Math.PI) % 360) + 360) % 360}°`;

/** A line through these points that lies on the land between them. */
export function draped(lens: Lens, points: Triple[]): Triple[] {
  const liftOf = ([x, y, z]: Triple) => z - lens.heightAt(x, y);
  return points.flatMap((to, i) => {
    const from = points[i - 1];
    if (!from) return [to];
    const pieces = Math.min(48, Math.ceil(apart(from, to) / 2));
    return Array.from({ length: pieces }, (_, piece): Triple => {
      const share = (piece + 1) / pieces;
      const [x, y, z] = lens.onGround(between(from, to, share));
      return [x, y, z + (1 - share) * liftOf(from) + share * liftOf(to)];
    });
  });
}

export const ringAround = (lens: Lens, centre: Flat, radius: number) =>
  [...unitCircle, ...unitCircle.slice(0, 1)].map(([x, y]) => lens.onGround(plus(centre, [radius * x, radius * y])));

function drawGrid(plot: Plot, lens: Lens, centre: Triple, step: number): void {
  const at = (i: number, j: number) => lens.onGround(plus(centre, [i * step, j * step]));
  for (let i = -gridCells; i <= gridCells; i++) {
    for (let j = -gridCells; j < gridCells; j++) {
      const opacity = 0.6 * (1 - Math.hypot(i, j + 0.5) / gridCells);
      if (opacity <= 0) continue;
      plot.line([at(i, j), at(i, j + 1)], { colour: colours.direction, radius: 0.5, opacity });
      plot.line([at(j, i), at(j + 1, i)], { colour: colours.direction, radius: 0.5, opacity });
    }
  }
}

/** Shows what a point has snapped to. */
export function drawSnap(plot: Plot, lens: Lens, { at, handle, line, grid, angle }: Snap): void {
  if (grid) drawGrid(plot, lens, at, grid);
  if (line) drawLine(plot, line, { radius: 2.2 });
  if (handle ?? line) plot.dot(at, "ring", { colour: colours.spawner, radius: handle ? 13 : 10 });
  if (angle === undefined) return;
  const beyond = lens.onGround(towards(at, angle, 90 * lens.metresAt(at)));
  plot.line(draped(lens, [at, beyond]), { colour: colours.spawner, radius: 0.6 });
}

// How each role of an outline is drawn.

import type { Triple } from "../../engine.ts";
import type { Handle, Line } from "../messages.ts";
import { cornersOf } from "./picking.ts";
import { apart, between } from "./plane.ts";
import type { Plot, Shape, Style } from "./plot.ts";

export const colours = {
  road: "#ffd23f",
  footpath: "#ff6fb5",
  course: "#b98aff",
  point: "#2f8bff",
  width: "#5ff0dc",
  direction: "#ffffff",
  branch: "#ff8a1f",
  spawner: "#25d060",
  thing: "#c4ccd6",
  chosen: "#19c8ff",
  refused: "#ff4545",
};

export const legend: [string, string][] = [
  ["Road", colours.road],
  ["Footpath", colours.footpath],
  ["Car path", colours.course],
  ["Point", colours.point],
  ["Width", colours.width],
  ["Direction", colours.direction],
  ["Branch", colours.branch],
  ["Spawner", colours.spawner],
];

type Look = Style & { shape: Shape };
const thing: Look = { shape: "square", colour: "#6b7a8c", radius: 5, room: 5 };
const point: Look = { shape: "disc", colour: colours.point, radius: 5.5, room: 6 };
const dots: Partial<Record<string, Look>> = {
  junction: { shape: "disc", colour: "#f0a800", radius: 7, room: 16 },
  bend: point,
  waypoint: point,
  coursePoint: point,
  corner: { ...point, shape: "square", radius: 4.5, room: 4 },
  spawner: { shape: "diamond", colour: colours.spawner, radius: 7, room: 12 },
  crosswalk: { ...thing, shape: "diamond", colour: colours.footpath, radius: 6, room: 8 },
  stop: { ...thing, colour: "#f0a800", radius: 6, room: 8 },
  car: { ...thing, shape: "diamond", colour: "#9255f0", radius: 7, room: 12 },
};

const thin: Style = { colour: colours.thing, radius: 0.7 };
const strokes: Partial<Record<string, Style>> = {
  road: { colour: colours.road, radius: 1.2 },
  footpath: { colour: colours.footpath, radius: 1.2 },
  course: { colour: colours.course, radius: 1.2 },
  branch: { colour: colours.branch, radius: 1.5 },
  width: { colour: colours.width, radius: 0.7, room: 1.5 },
};

export const lookOf = (role: string) => dots[role] ?? thing;
export const strokeOf = (role: string) => strokes[role] ?? thin;

const arrowSpacing = 3;

/** From afar only every second arrow shows, then every fourth, and so on to the one in the middle. */
export function drawArrows(plot: Plot, points: Triple[], colour: string): void {
  const pieces = points.slice(1).map((to, i) => ({ from: points[i] ?? to, to }));
  const total = pieces.reduce((sum, { from, to }) => sum + apart(from, to), 0);
  // A little off the middle, where there is often a point or another line.
  const middle = 0.44 * total;
  let [number, covered] = [-Math.floor(middle / arrowSpacing), 0];
  for (const { from, to } of pieces) {
    const length = apart(from, to);
    for (; middle + number * arrowSpacing < covered + length; number++) {
      const place = middle + number * arrowSpacing;
      const share = (place - covered) / length;
      const at = (part: number): Triple => [...between(from, to, part), from[2] + part * (to[2] - from[2])];
      const room = Math.min(
        number === 0 ? 2 * total : arrowSpacing * (number & -number),
        6 * place,
        6 * (total - place),
      );
      plot.arrow(at(share), at(share + 1 / length), { colour, radius: 6, room });
    }
    covered += length;
  }
}

export function drawLine(plot: Plot, { points, role }: Pick<Line, "points" | "role">, change?: Partial<Style>): void {
  plot.line(points, { ...strokeOf(role), ...change });
}

export function drawHandle(plot: Plot, handle: Handle, change?: Partial<Style>): void {
  const look = lookOf(handle.role);
  const corners = handle.size ? cornersOf(handle) : [];
  const edge = { ...thin, ...(change?.colour && { colour: change.colour, radius: 2 }), room: handle.size?.[0] };
  plot.line([...corners, ...corners.slice(0, 1)], edge);
  plot.dot(handle.at, look.shape, { ...look, ...change });
}

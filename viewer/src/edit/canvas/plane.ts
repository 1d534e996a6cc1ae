// Arithmetic in the plane, of the ground or of the screen.

import type { Pair } from "../messages.ts";

/** Any height is ignored. */
export type Flat = readonly [number, number, ...number[]];

export const plus = (a: Flat, b: Flat): Pair => [a[0] + b[0], a[1] + b[1]];
export const minus = (a: Flat, b: Flat): Pair => [a[0] - b[0], a[1] - b[1]];
export const apart = (a: Flat, b: Flat) => Math.hypot(a[0] - b[0], a[1] - b[1]);
export const bearing = (from: Flat, to: Flat) => Math.atan2(to[1] - from[1], to[0] - from[0]);
export const towards = (from: Flat, angle: number, length: number): Pair =>
  plus(from, [length * Math.cos(angle), length * Math.sin(angle)]);
export const between = (a: Flat, b: Flat, share: number): Pair => [
  a[0] + share * (b[0] - a[0]),
  a[1] + share * (b[1] - a[1]),
];
export const roundTo = (value: number, step: number) => step * Math.round(value / step);
/** To the centimetre, as it is sent. */
export const tidy = ([x, y]: Flat): Pair => [Math.round(100 * x) / 100 + 0, Math.round(100 * y) / 100 + 0];
export const lengthOf = (points: Flat[]) =>
  points.reduce((sum, point, i) => sum + apart(points[i - 1] ?? point, point), 0);

/** How far from `a` to `b` the point nearest to `point` lies, from 0 to 1. */
export function shareAlong(a: Flat, b: Flat, point: Flat): number {
  const [x, y] = [b[0] - a[0], b[1] - a[1]];
  const share = ((point[0] - a[0]) * x + (point[1] - a[1]) * y) / (x * x + y * y || 1);
  return Math.min(1, Math.max(0, share));
}

/** The middle of the box round some points, and the distance to its corner. */
export function spanOf(points: Flat[]): { centre: Pair; radius: number } | undefined {
  if (points.length === 0) return undefined;
  const [low, high]: [Pair, Pair] = [
    [Infinity, Infinity],
    [-Infinity, -Infinity],
  ];
  for (const point of points) {
    for (const axis of [0, 1] as const) {
      low[axis] = Math.min(low[axis], point[axis]);
      high[axis] = Math.max(high[axis], point[axis]);
    }
  }
  return { centre: between(low, high, 0.5), radius: apart(low, high) / 2 };
}

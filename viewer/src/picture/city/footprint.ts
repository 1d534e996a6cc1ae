// The ground that a camera sees.

import { type PerspectiveCamera, Vector3 } from "three";
import type { Pair } from "../../engine.ts";
import type { Sight } from "../stage.ts";

/** A vehicle is asked for while a metre takes up this many pixels, and no further away than this. */
const [leastScale, furthest] = [0.45, 3500];

/** From this share of the vehicles' reach, roads take on the colour of their traffic. */
export const colourFrom = 0.7;

/** How far ahead of the camera there are vehicles. */
export function vehicleReach({ camera, heightInPixels }: Sight): number {
  const focalLength = heightInPixels / (2 * Math.tan((camera.fov * Math.PI) / 360));
  return Math.min(furthest, focalLength / leastScale);
}

/** The ends of each edge of what a camera sees, as far as `reach`. None if even its near plane is further. */
function edgesOf(camera: PerspectiveCamera, reach: number): [Vector3, Vector3][] {
  const depthOf = (point: Vector3) => -point.clone().applyMatrix4(camera.matrixWorldInverse).z;
  const rays = [-1, 1, 1, -1].map((x, i): [Vector3, Vector3] => {
    const at = (z: number) => new Vector3(x, i < 2 ? -1 : 1, z).unproject(camera);
    const [near, far] = [at(-1), at(1)];
    return [near, far.lerp(near, Math.max(0, (depthOf(far) - reach) / (depthOf(far) - depthOf(near))))];
  });
  if (rays.some(([near]) => depthOf(near) > reach)) return [];
  return rays.flatMap(([near, far], i) => {
    const [nextNear, nextFar] = rays[(i + 1) % rays.length] ?? [near, far];
    return [
      [near, far],
      [near, nextNear],
      [far, nextFar],
    ];
  });
}

/** The ends of the part of an edge that lies between two heights. */
function between([from, to]: [Vector3, Vector3], low: number, high: number): Vector3[] {
  if (Math.max(from.z, to.z) < low || Math.min(from.z, to.z) > high) return [];
  return [from, to].map((end) => {
    const z = Math.min(high, Math.max(low, end.z));
    return z === end.z ? end : from.clone().lerp(to, (z - from.z) / (to.z - from.z));
  });
}

const turnOf = (a: Pair, b: Pair, c: Pair) => (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);

/** Counter-clockwise, by Andrew's method. */
function hullOf(points: Pair[]): Pair[] {
  const half = (sorted: Pair[]) => {
    const chain: Pair[] = [];
    for (const point of sorted) {
      while (chain.length > 1 && turnOf(chain.at(-2) ?? point, chain.at(-1) ?? point, point) <= 0) chain.pop();
      chain.push(point);
    }
    return chain.slice(0, -1);
  };
  const sorted = points.toSorted((a, b) => a[0] - b[0] || a[1] - b[1]);
  return [...half(sorted), ...half(sorted.toReversed())];
}

/** Points whose hull is the ground under all that the camera sees between two heights, as far ahead as `reach`. */
export function footprintOf(camera: PerspectiveCamera, reach: number, low: number, high: number): Pair[] {
  return edgesOf(camera, reach)
    .flatMap((edge) => between(edge, low, high))
    .map(({ x, y }) => [x, y]);
}

/** The convex ground round some points, with a margin, in whole metres. */
export function surround(points: Pair[], margin: number): Pair[] {
  const sides = [-margin, margin];
  return hullOf(
    points.flatMap(([x, y]) =>
      sides.flatMap((east) => sides.map((north): Pair => [Math.round(x + east), Math.round(y + north)])),
    ),
  );
}

/** Whether convex ground has all the points on it. */
export const holds = (ground: Pair[], points: Pair[]) =>
  points.every(
    (point) =>
      ground.length > 2 &&
      ground.every((corner, i) => turnOf(corner, ground[(i + 1) % ground.length] ?? corner, point) >= 0),
  );

// The pieces that vehicles and people are made of, with x ahead, y to the left and z up. None has an index.

import {
  BoxGeometry,
  BufferGeometry,
  CylinderGeometry,
  ExtrudeGeometry,
  Float32BufferAttribute,
  Quaternion,
  Shape,
  SphereGeometry,
  Vector2,
  Vector3,
} from "three";
import type { Triple } from "../engine.ts";

export type Range = [number, number];

export const sides = [1, -1];

export function block([back, front]: Range, [right, left]: Range, [low, high]: Range): BufferGeometry {
  return new BoxGeometry(front - back, left - right, high - low)
    .translate((back + front) / 2, (right + left) / 2, (low + high) / 2)
    .toNonIndexed();
}

/** A block in the middle of the width. */
export function slab(x: Range, width: number, z: Range): BufferGeometry {
  return block(x, [-width / 2, width / 2], z);
}

/** A block on the left, and its mirror image. */
export function pair(x: Range, [inner, outer]: Range, z: Range): BufferGeometry[] {
  return [block(x, [inner, outer], z), block(x, [-outer, -inner], z)];
}

const extruded = (depth: number, points: Range[]) =>
  new ExtrudeGeometry(new Shape(points.map(([x, y]) => new Vector2(x, y))), { depth, bevelEnabled: false });

/** A side view, as points of x and z, given a width. */
export function profile(width: number, ...points: Range[]): BufferGeometry {
  return extruded(width, points)
    .rotateX(Math.PI / 2)
    .translate(0, width / 2, 0);
}

/** A view from above, as points of x and y, raised through a range of heights, and its mirror image. */
export function planPair([low, high]: Range, ...points: Range[]): BufferGeometry[] {
  const mirrored = (side: number) => points.map(([x, y]): Range => [x, side * y]);
  return sides.map((side) => extruded(high - low, mirrored(side)).translate(0, 0, low));
}

/** A disc that faces sideways. */
export function disc(x: number, [right, left]: Range, z: number, radius: number, corners = 12): BufferGeometry {
  return new CylinderGeometry(radius, radius, left - right, corners).translate(x, (right + left) / 2, z).toNonIndexed();
}

/** A column from one point to another, with a radius for each end. */
export function limb(from: Triple, to: Triple, [start, end]: Range, corners = 5): BufferGeometry {
  const span = new Vector3(...to).sub(new Vector3(...from));
  return new CylinderGeometry(end, start, span.length(), corners)
    .translate(0, span.length() / 2, 0)
    .applyQuaternion(new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), span.normalize()))
    .translate(...from)
    .toNonIndexed();
}

/** Or as much of one as `share` says, from the top down. */
export function ball(centre: Triple, radii: Triple, share = 1): BufferGeometry {
  return new SphereGeometry(1, 8, Math.ceil(5 * share), 0, 2 * Math.PI, 0, share * Math.PI)
    .rotateX(Math.PI / 2)
    .scale(...radii)
    .translate(...centre)
    .toNonIndexed();
}

/** Flat convex polygons, each anticlockwise as seen from outside. */
export function faces(...polygons: Triple[][]): BufferGeometry {
  const corners = polygons.flatMap(([first = [], ...rest]) =>
    rest.slice(1).flatMap((corner, i) => [...first, ...(rest[i] ?? []), ...corner]),
  );
  const geometry = new BufferGeometry().setAttribute("position", new Float32BufferAttribute(corners, 3));
  geometry.computeVertexNormals();
  return geometry;
}

/** A closed skin over rings of as many points each, which run anticlockwise as seen from beyond the last. */
export function loft(...rings: Triple[][]): BufferGeometry {
  const skin = rings.slice(1).flatMap((ring, i) => {
    const before = rings[i] ?? ring;
    return ring.map((_, j) => {
      const next = (j + 1) % ring.length;
      return [before[j], before[next], ring[next], ring[j]].filter((corner) => corner !== undefined);
    });
  });
  return faces(...skin, (rings[0] ?? []).toReversed(), rings.at(-1) ?? []);
}

/** A level rectangle, as a ring for a loft that goes upwards. */
// prettier-ignore
export const level = ([back, front]: Range, half: number, z: number): Triple[] =>
  [[back, -half, z], [front, -half, z], [front, half, z], [back, half, z]];

// The pieces that vehicles are made of. A model fills a unit box: x from -0.5 (tail) to 0.5 (nose), y from -0.5 to
// 0.5, and z from 0 to 1. Scaled by a vehicle's length, width and height, it covers exactly the engine's rectangle.

import { BoxGeometry, type BufferGeometry, CylinderGeometry, ExtrudeGeometry, Shape, Vector2 } from "three";

export type Range = [number, number];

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

/** A side view, as points of x and z, given a width. */
export function profile(width: number, ...points: Range[]): BufferGeometry {
  const shape = new Shape(points.map(([x, z]) => new Vector2(x, z)));
  return new ExtrudeGeometry(shape, { depth: width, bevelEnabled: false })
    .rotateX(Math.PI / 2)
    .translate(0, width / 2, 0);
}

/** A disc that faces sideways. Its radius is given along x and along z, as the two are scaled differently. */
export function disc(x: number, [right, left]: Range, z: number, [radiusX, radiusZ]: Range): BufferGeometry {
  return new CylinderGeometry(1, 1, left - right, 12)
    .scale(radiusX, 1, radiusZ)
    .translate(x, (right + left) / 2, z)
    .toNonIndexed();
}

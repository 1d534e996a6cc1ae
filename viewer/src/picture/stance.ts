// The arithmetic of cameras.

import { MathUtils, Matrix4, type PerspectiveCamera, Vector3 } from "three";
import type { Mover } from "./any-mover.ts";

/** Where a camera stands, about the point that it looks at. */
export interface Stance {
  target: Vector3;
  /** From the target to the camera, counter-clockwise from east. */
  bearing: number;
  /** Above the level. */
  elevation: number;
  distance: number;
}

export const northUp = { bearing: -Math.PI / 2, elevation: Math.PI / 2 };

export const turnBetween = (from: number, to: number) =>
  MathUtils.euclideanModulo(to - from + Math.PI, 2 * Math.PI) - Math.PI;

export function stanceOf(eye: Vector3, target: Vector3): Stance {
  const { x, y, z } = eye.clone().sub(target);
  const [bearing, elevation] = [Math.atan2(y, x), Math.atan2(z, Math.hypot(x, y))];
  return { target: target.clone(), bearing, elevation, distance: Math.hypot(x, y, z) };
}

/** Of a camera with this matrix, about the point that lies `distance` in front of it. */
export const stanceOfCamera = (matrix: Matrix4, distance: number) =>
  stanceOf(new Vector3().setFromMatrixPosition(matrix), new Vector3(0, 0, -distance).applyMatrix4(matrix));

/** The degrees from top to bottom of a picture that takes in `across` degrees from side to side. */
export const fovFor = (across: number, aspect: number) =>
  2 * MathUtils.radToDeg(Math.atan(Math.tan(MathUtils.degToRad(across / 2)) / aspect));

export function eyeOf({ target, bearing, elevation, distance }: Stance): Vector3 {
  const level = Math.cos(elevation);
  const way = new Vector3(level * Math.cos(bearing), level * Math.sin(bearing), Math.sin(elevation));
  return way.multiplyScalar(distance).add(target);
}

/** Zooms at an even rate. The target keeps pace with the zoom, so that it crosses the picture evenly too. */
export function blend(from: Stance, to: Stance, share: number): Stance {
  const distance = from.distance * (to.distance / from.distance) ** share;
  const zooms = Math.abs(to.distance - from.distance) > 0.01;
  const covered = zooms ? MathUtils.inverseLerp(from.distance, to.distance, distance) : share;
  return {
    target: from.target.clone().lerp(to.target, covered),
    bearing: from.bearing + share * turnBetween(from.bearing, to.bearing),
    elevation: MathUtils.lerp(from.elevation, to.elevation, share),
    distance,
  };
}

/** How far a heading that trails `wanted` by `lag` seconds turns in `seconds`, whatever the rate of pictures. */
export const swing = (heading: number, wanted: number, seconds: number, lag: number) =>
  turnBetween(heading, wanted) * (1 - Math.exp(-seconds / lag));

/**
 * Takes the perspective out of a camera, and keeps the scale that it has at `distance`. It stays where it is, so haze
 * and levels of detail are as for any other. It also sees what is up to `behind` higher than itself.
 */
export function flatten(camera: PerspectiveCamera, distance: number, behind: number): void {
  const top = distance * Math.tan(MathUtils.degToRad(camera.fov / 2));
  camera.projectionMatrix.makeOrthographic(-top * camera.aspect, top * camera.aspect, top, -top, -behind, camera.far);
  camera.projectionMatrixInverse.copy(camera.projectionMatrix).invert();
}

/** Shares of the length ahead of the middle, of the width away from the kerb, and of the height. */
const eyes: Partial<Record<Mover["model"], [number, number, number]>> = {
  van: [0.22, 0.22, 0.78],
  bus: [0.44, 0.27, 0.7],
  truck: [0.42, 0.25, 0.7],
  motorcycle: [0, 0, 0.93],
  bike: [0, 0, 0.93],
  ebike: [0, 0, 0.93],
  scooter: [0, 0, 0.93],
  pedestrian: [0, 0, 0.93],
};
const carEye = [0.03, 0.2, 0.83] as const;
const lookingDown = 0.05;
/** A camera looks along its own -z, with y up. */
const lookingAhead = new Matrix4()
  .makeBasis(new Vector3(0, -1, 0), new Vector3(0, 0, 1), new Vector3(-1, 0, 0))
  .premultiply(new Matrix4().makeRotationY(lookingDown));

/** The driver's eye, as a camera in the mover's own axes. */
export function seatIn({ model, length, width, height }: Mover, drivingSide: "left" | "right"): Matrix4 {
  const [ahead, aside, up] = eyes[model] ?? carEye;
  return lookingAhead
    .clone()
    .setPosition(ahead * length, (drivingSide === "left" ? -aside : aside) * width, up * height);
}

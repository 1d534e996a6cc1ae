// Where rigid bodies are between two frames.

import { Matrix4, Quaternion, Vector3 } from "three";
import type { Car, Placement, Wheel } from "./engine.ts";
import { guestsIn } from "./guest-motion.ts";
import { hermite } from "./interpolate.ts";
import type { Moment } from "./playback.ts";

const turn = 2 * Math.PI;
const unscaled = new Vector3(1, 1, 1);
const [position, later] = [new Vector3(), new Vector3()];
const [rotation, laterRotation] = [new Quaternion(), new Quaternion()];

/** Writes to `matrix` what takes a body's own axes to the site's. */
export function placeBetween(from: Placement, to: Placement, share: number, matrix: Matrix4): Matrix4 {
  position.fromArray(from.position).lerp(later.fromArray(to.position), share);
  rotation.fromArray(from.rotation).slerp(laterRotation.fromArray(to.rotation), share).normalize();
  return matrix.compose(position, rotation, unscaled);
}

/** A car at both ends of a moment. One that was reset stays where it was until the end, and does not fly there. */
export function endsOf(moment: Moment, index: number): [Car, Car] | undefined {
  const [before, after] = [moment.from.cars?.[index], moment.to.cars?.[index]];
  if (!before || !after) return guestsIn(moment).get(index);
  return [before, before.resets === after.resets ? after : before];
}

/** The indices of the site's cars, and then of the guests. */
export const carsIn = (moment: Moment): number[] => [...(moment.to.cars?.keys() ?? []), ...guestsIn(moment).keys()];

/** A car moves on a curve that fits both velocities. */
export function placeCar([from, to]: [Car, Car], moment: Moment, matrix: Matrix4): Matrix4 {
  const { share } = moment;
  const seconds = from === to ? 0 : moment.to.time - moment.from.time;
  const along = (axis: 0 | 1 | 2) =>
    from.position[axis] +
    hermite(to.position[axis] - from.position[axis], from.velocity[axis] * seconds, to.velocity[axis] * seconds, share);
  return placeBetween(from, to, share, matrix).setPosition(along(0), along(1), along(2));
}

/** A wheel may turn many times from one frame to the next. Its spin tells how many. */
export function angleBetween(from: Wheel, to: Wheel, seconds: number, share: number): number {
  const seen = to.angle - from.angle;
  const expected = ((from.spin + to.spin) / 2) * seconds;
  return from.angle + share * (seen + turn * Math.round((expected - seen) / turn));
}

/** The angle between a body's own up and the vertical. */
export function tiltOf({ rotation: [x, y, z, w] }: Placement): number {
  return 2 * Math.atan2(Math.hypot(x, y), Math.hypot(z, w));
}

/** Writes to `matrix` where a car is, if there is one. */
export function findCar(moment: Moment, index: number, matrix = new Matrix4()): Matrix4 | undefined {
  const ends = endsOf(moment, index);
  return ends && placeCar(ends, moment, matrix);
}

export function findProp({ from, to, share }: Moment, index: number, matrix = new Matrix4()): Matrix4 | undefined {
  const [before, after] = [from.props?.[index], to.props?.[index]];
  return before && after && placeBetween(before, after, share, matrix);
}

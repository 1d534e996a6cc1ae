import type { Body, Pose, Walker } from "./engine.ts";

/** How far behind the centre the rear axle is, as a share of the length. That point moves the way the body faces. */
const rearAxle = 0.26;
/** In radians for each metre: the most that a heading may bulge, so that rounding cannot shake a creeping body. */
const mostBulge = 0.02;

/** A cubic from 0 to `span`, with the given slopes at its ends. */
export function hermite(span: number, startSlope: number, endSlope: number, t: number): number {
  return t * t * (3 - 2 * t) * span + t * (1 - t) * ((1 - t) * startSlope - t * endSlope);
}

export const shortestTurn = (from: number, to: number) =>
  to - from - 2 * Math.PI * Math.round((to - from) / (2 * Math.PI));

/**
 * Writes to `pose` where a body is between two frames: on a curve that fits both headings and both speeds. Returns the
 * share of that curve that lies behind it.
 */
export function interpolate(from: Body, to: Body, length: number, share: number, pose: Pose): number {
  // Only the ratio of the speeds is used, so that a body never overshoots or runs backwards.
  const speeds = from.speed + to.speed;
  const startPace = speeds > 0 ? (2 * from.speed) / speeds : 1;
  const t = hermite(1, startPace, 2 - startPace, share);
  pose.z = from.z + (to.z - from.z) * t;
  pose.slope = from.slope + (to.slope - from.slope) * t;
  if (from.heading === to.heading) {
    pose.x = from.x + (to.x - from.x) * t;
    pose.y = from.y + (to.y - from.y) * t;
    pose.heading = to.heading;
    return t;
  }

  const back = rearAxle * length;
  const fromCos = Math.cos(from.heading);
  const fromSin = Math.sin(from.heading);
  const toCos = Math.cos(to.heading);
  const toSin = Math.sin(to.heading);
  const dx = to.x - from.x - back * (toCos - fromCos);
  const dy = to.y - from.y - back * (toSin - fromSin);
  const chord = Math.sqrt(dx * dx + dy * dy);
  const turn = shortestTurn(from.heading, to.heading);
  // Tangents of this length make the cubic all but a circular arc.
  const reach = chord / Math.cos(turn / 4) ** 2;
  // On average the body faces along the chord. Where a bend starts or ends, that is not half way through the turn.
  const aside = chord > 0 ? ((fromCos + toCos) * dy - (fromSin + toSin) * dx) / (2 * chord) : 0;
  const bulge = Math.max(-mostBulge * chord, Math.min(mostBulge * chord, aside));

  pose.heading = from.heading + turn * t + 6 * t * (1 - t) * bulge;
  pose.x = from.x + hermite(dx, reach * fromCos, reach * toCos, t) + back * (Math.cos(pose.heading) - fromCos);
  pose.y = from.y + hermite(dy, reach * fromSin, reach * toSin, t) + back * (Math.sin(pose.heading) - fromSin);
  return t;
}

/** Writes to `now` where a walker is between two frames: on a straight line, as people can step any way. */
export function interpolateWalker(from: Walker, to: Walker, share: number, now: Walker): void {
  now.serial = to.serial;
  now.waiting = to.waiting;
  now.x = from.x + (to.x - from.x) * share;
  now.y = from.y + (to.y - from.y) * share;
  now.z = from.z + (to.z - from.z) * share;
  now.heading = from.heading + shortestTurn(from.heading, to.heading) * share;
  now.speed = from.speed + (to.speed - from.speed) * share;
}

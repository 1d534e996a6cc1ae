import type { Body, Pose, Walker } from "./engine.ts";

/** How far behind the centre the rear axle is, as a share of the length. That point moves the way the body faces. */
const rearAxle = 0.26;
/**
 * The most that a heading may bulge, in radians, for the square of a move's length. A bend changes no faster, and so
 * neither rounding nor an axle in another place can shake a body that moves little.
 */
const mostBulge = 0.005;
/** In metres. A shorter move says little about how sharply a body turns. */
const bendMemory = 0.15;

/** A cubic from 0 to `span`, with the given slopes at its ends. */
export function hermite(span: number, startSlope: number, endSlope: number, t: number): number {
  return t * t * (3 - 2 * t) * span + t * (1 - t) * ((1 - t) * startSlope - t * endSlope);
}

export const shortestTurn = (from: number, to: number) =>
  to - from - 2 * Math.PI * Math.round((to - from) / (2 * Math.PI));

/** The way of a rear axle from one frame to the next, as `fit` last found it. */
const way = { fromCos: 0.5, fromSin: 0.5, toCos: 0.5, toSin: 0.5, dx: 0.5, dy: 0.5, chord: 0.5, turn: 0.5, bulge: 0.5 };

function fit(from: Pose, to: Pose, back: number): typeof way {
  way.fromCos = Math.cos(from.heading);
  way.fromSin = Math.sin(from.heading);
  way.toCos = Math.cos(to.heading);
  way.toSin = Math.sin(to.heading);
  way.dx = to.x - from.x - back * (way.toCos - way.fromCos);
  way.dy = to.y - from.y - back * (way.toSin - way.fromSin);
  way.chord = Math.sqrt(way.dx * way.dx + way.dy * way.dy);
  way.turn = shortestTurn(from.heading, to.heading);
  // On average the body faces along the chord. Where a bend starts or ends, that is not half way through the turn.
  const { dx, dy, chord } = way;
  const aside = chord > 0 ? ((way.fromCos + way.toCos) * dy - (way.fromSin + way.toSin) * dx) / (2 * chord) : 0;
  way.bulge = Math.max(-mostBulge * chord * chord, Math.min(mostBulge * chord * chord, aside));
  return way;
}

/** The `bend` with which a body that has turned arrives at `to`. Without its length, that of an arc. */
export function bendOnArrival(from: Body, to: Body, length = 0): number {
  const { turn, bulge, chord } = fit(from, to, rearAxle * length);
  return (turn - (length > 0 ? 6 * bulge : 0) + bendMemory * (from.bend ?? 0)) / (chord + bendMemory);
}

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
  const { fromCos, fromSin, toCos, toSin, dx, dy, chord, turn, bulge } = fit(from, to, back);
  // Tangents of this length make the cubic all but a circular arc.
  const reach = chord / Math.cos(turn / 4) ** 2;
  // The body sets off turning as it arrived, so that there is no kink at a frame.
  const kink = from.bend === undefined ? 0 : from.bend * chord - turn - 6 * bulge;

  pose.heading = from.heading + turn * t + t * (1 - t) * (6 * bulge + kink * (1 - t) ** 4);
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

// Where the camera goes that chases a driver's car.

import { MathUtils, Matrix4, Vector3 } from "three";
import type { Land } from "./land.ts";
import { eyeOf, swing } from "./stance.ts";

/** Seconds by which the camera trails the car's turns, its slope and its bumps, and in which it rises or sinks. */
const lags = { turn: 0.32, slope: 0.7, bump: 0.12, speed: 0.8, lift: 0.5 };
const usualElevation = 0.26;
/** It looks over the car by this angle, so that the road ahead is in the middle of the picture. */
const lookingOver = 0.1;
/** In metres: what the eye keeps from the ground, and what it would like to keep, so that it rises in good time. */
const room = { least: 0.8, wanted: 1.8 };
const samples = 12;
const [mostBump, mostWantedLift] = [0.8, 7];
/** The lens widens with speed, up to this many metres a second. */
const fast = 35;

/** A car as the camera needs it. `axes` are about its centre of mass. */
export interface Quarry {
  axes: Matrix4;
  length: number;
  height: number;
  speed: number;
}

export type Heights = Pick<Land, "heightAt">;

const ease = (from: number, to: number, seconds: number, lag: number) => MathUtils.damp(from, to, 1 / lag, seconds);

/** How far `eye` must rise to keep `clear` of the land, and to see `anchor` over it. */
function liftFor(anchor: Vector3, eye: Vector3, land: Heights, clear: number): number {
  const point = new Vector3();
  let lift = 0;
  for (let i = 1; i <= samples; i++) {
    const share = i / samples;
    point.lerpVectors(anchor, eye, share);
    lift = Math.max(lift, (land.heightAt(point) + share * clear - point.z) / share);
  }
  return lift;
}

/** It starts straight behind the car, and moves alike whatever the rate of pictures. */
export class Chase {
  /** Of the camera. */
  readonly matrix = new Matrix4();
  /** The point over the car that the camera keeps in sight. */
  readonly anchor = new Vector3();
  heading = 0;
  /** From 0 at rest to 1. */
  haste = 0;
  private slope = 0;
  private lift = 0;
  private time = -Infinity;

  /** It never goes into the `land`. Over `roofs`, which come and go, it rises gently. */
  follow({ axes, length, height, speed }: Quarry, land: Heights, time: number, roofs = land): void {
    const seconds = Math.max(0, time - this.time);
    const [ahead, centre] = [new Vector3().setFromMatrixColumn(axes, 0), new Vector3().setFromMatrixPosition(axes)];
    // A car that tumbles has no heading worth following.
    if (axes.elements[10] > 0.4 || seconds === Infinity) {
      this.heading += swing(this.heading, Math.atan2(ahead.y, ahead.x), seconds, lags.turn);
      this.slope = ease(this.slope, MathUtils.clamp(ahead.z, -0.5, 0.25), seconds, lags.slope);
    }
    this.time = time;
    this.haste = ease(this.haste, Math.min(Math.abs(speed) / fast, 1), seconds, lags.speed);
    const top = centre.z + 0.55 * height;
    const steady = MathUtils.clamp(ease(this.anchor.z, top, seconds, lags.bump), top - mostBump, top + mostBump);
    // Over a car that has sunk, it stays on the surface.
    this.anchor.copy(centre).setZ(Math.max(steady, land.heightAt(centre) + room.least));

    const eye = eyeOf({
      target: this.anchor,
      bearing: this.heading + Math.PI,
      elevation: usualElevation - 0.7 * this.slope,
      distance: 3.2 + 0.9 * length + 0.8 * height,
    });
    const wanted = Math.max(liftFor(this.anchor, eye, land, room.wanted), liftFor(this.anchor, eye, roofs, room.least));
    const eased = ease(this.lift, Math.min(wanted, mostWantedLift), seconds, lags.lift);
    this.lift = Math.max(eased, liftFor(this.anchor, eye, land, room.least));
    eye.z += this.lift;
    this.matrix.lookAt(eye, this.anchor, new Vector3(0, 0, 1)).setPosition(eye);
    this.matrix.multiply(new Matrix4().makeRotationX(lookingOver));
  }
}

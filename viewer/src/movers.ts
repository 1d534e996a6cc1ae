// Where vehicles and walkers are at a moment. One who is in only one of its two frames is left out.

import type { Body, Frame, VehicleType, Walker } from "./engine.ts";
import { interpolate, interpolateWalker, shortestTurn } from "./interpolate.ts";
import type { Moment } from "./playback.ts";
import { newBody, newWalker, type Roster, type Rosters, rostersOf } from "./roster.ts";

export interface Circle {
  x: number;
  y: number;
  radius: number;
}

const [bodyBefore, bodyAfter] = [newBody(), newBody()];
const [walkerBefore, walkerAfter] = [newWalker(), newWalker()];

/** The vehicles or the walkers at both ends of a moment. Rows are those of `to`. */
export class Passage {
  readonly from: Roster;
  readonly to: Roster;
  readonly share: number;

  constructor(moment: Moment, who: keyof Rosters) {
    this.from = rostersOf(moment.from)[who];
    this.to = rostersOf(moment.to)[who];
    this.share = moment.share;
    this.to.follow(this.from);
  }

  /** The row in `from`, or -1. */
  earlier(row: number): number {
    return this.from === this.to ? row : (this.to.earlier[row] ?? -1);
  }

  /** Whether a row is in both frames, and in the circle at some time between them. */
  passes(row: number, circle?: Circle): boolean {
    const was = this.earlier(row);
    if (was < 0 || !circle) return was >= 0;
    const x = this.to.x[row] ?? 0;
    const y = this.to.y[row] ?? 0;
    const reach = circle.radius + Math.abs(x - (this.from.x[was] ?? 0)) + Math.abs(y - (this.from.y[was] ?? 0));
    return (x - circle.x) ** 2 + (y - circle.y) ** 2 <= reach * reach;
  }

  /** Writes the vehicle to `body`, and returns the share of its way from one frame to the other that it has gone. */
  placeBody(row: number, length: number, body: Body): number {
    this.from.readBody(this.earlier(row), bodyBefore);
    this.to.readBody(row, bodyAfter);
    body.serial = bodyAfter.serial;
    body.type = bodyAfter.type;
    body.braking = bodyAfter.braking;
    body.indicator = bodyAfter.indicator;
    body.speed = bodyBefore.speed + (bodyAfter.speed - bodyBefore.speed) * this.share;
    const gone = interpolate(bodyBefore, bodyAfter, length, this.share, body);
    body.bend = (1 - gone) * (bodyBefore.bend ?? 0) + gone * (bodyAfter.bend ?? 0);
    return gone;
  }

  /** For one that is far away: only the place, heading and speed, on a straight line. */
  placeRoughly(row: number, pose: Pick<Body, "x" | "y" | "z" | "heading" | "speed">): void {
    const { from, to, share } = this;
    const was = this.earlier(row);
    const rest = 1 - share;
    pose.x = rest * (from.x[was] ?? 0) + share * (to.x[row] ?? 0);
    pose.y = rest * (from.y[was] ?? 0) + share * (to.y[row] ?? 0);
    pose.z = rest * (from.z[was] ?? 0) + share * (to.z[row] ?? 0);
    const heading = from.heading[was] ?? 0;
    pose.heading = heading + share * shortestTurn(heading, to.heading[row] ?? 0);
    pose.speed = to.speed[row] ?? 0;
  }

  placeWalker(row: number, walker: Walker): Walker {
    this.from.readWalker(this.earlier(row), walkerBefore);
    interpolateWalker(walkerBefore, this.to.readWalker(row, walkerAfter), this.share, walker);
    return walker;
  }

  /** Metres rolled or cycles of the legs, once a share of the way has been gone. */
  progress(row: number, gone: number): number {
    return (this.to.progress[row] ?? 0) - (this.from === this.to ? 0 : (1 - gone) * (this.to.advance[row] ?? 0));
  }
}

// On the whole site.
export const countVehicles = (frame: Frame) => frame.part?.vehicles ?? rostersOf(frame).vehicles.count;
export const countWalkers = (frame: Frame) => frame.part?.walkers ?? rostersOf(frame).walkers.count;

const lengthOf = ({ to }: Passage, row: number, types: VehicleType[]) => types[to.type[row] ?? 0]?.length ?? 0;

export function findVehicle(moment: Moment, types: VehicleType[], serial: number): Body | undefined {
  const passage = new Passage(moment, "vehicles");
  const row = passage.to.serial.indexOf(serial);
  if (row < 0 || !passage.passes(row)) return undefined;
  const body = newBody();
  passage.placeBody(row, lengthOf(passage, row, types), body);
  return body;
}

export function findWalker(moment: Moment, serial: number): Walker | undefined {
  const passage = new Passage(moment, "walkers");
  const row = passage.to.serial.indexOf(serial);
  return row >= 0 && passage.passes(row) ? passage.placeWalker(row, newWalker()) : undefined;
}

/** `visit` is given the same object each time. With `near`, most of those outside that circle are skipped. */
export function forEachVehicle(moment: Moment, types: VehicleType[], visit: (body: Body) => void, near?: Circle): void {
  const [passage, body] = [new Passage(moment, "vehicles"), newBody()];
  for (let row = 0; row < passage.to.count; row++) {
    if (!passage.passes(row, near)) continue;
    passage.placeBody(row, lengthOf(passage, row, types), body);
    visit(body);
  }
}

/** Like `forEachVehicle`. */
export function forEachWalker(moment: Moment, visit: (walker: Walker) => void, near?: Circle): void {
  const [passage, walker] = [new Passage(moment, "walkers"), newWalker()];
  for (let row = 0; row < passage.to.count; row++) {
    if (passage.passes(row, near)) visit(passage.placeWalker(row, walker));
  }
}

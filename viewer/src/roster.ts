// The vehicles or the walkers of a frame, as columns of numbers: there are too many for an object each.

import type { Body, Frame, VehicleType, Walker } from "./engine.ts";
import { cycleLength } from "./gait.ts";
import { bendOnArrival } from "./interpolate.ts";

/** Set while a vehicle brakes, or a walker waits. The two bits above it are a vehicle's indicator. */
export const haltBit = 1;
/** Progress starts again here, while single precision still resolves a turn of a wheel. */
const longestProgress = 16384;

let rostersMade = 0;
/** For `follow`: open addressing from a serial to its row, plus one. */
let rowsBySerial = new Int32Array(0);

export class Roster {
  readonly count: number;
  readonly serial: Int32Array;
  readonly x: Float32Array;
  readonly y: Float32Array;
  readonly z: Float32Array;
  readonly heading: Float32Array;
  readonly slope: Float32Array;
  readonly speed: Float32Array;
  readonly type: Uint16Array;
  readonly flags: Uint8Array;
  /** Each one's row in the roster that this follows, or -1. */
  readonly earlier: Int32Array;
  /** Metres rolled or cycles of the legs, in all and since the roster that this follows. */
  readonly progress: Float32Array;
  readonly advance: Float32Array;
  readonly bend: Float32Array;
  /** Walkers have none. */
  private readonly types?: VehicleType[];
  private readonly id = ++rostersMade;
  private followed = 0;

  constructor(count: number, types?: VehicleType[]) {
    const memory = new ArrayBuffer(47 * count);
    const floats = (column: number) => new Float32Array(memory, 4 * column * count, count);
    this.count = count;
    this.types = types;
    [this.x, this.y, this.z] = [floats(0), floats(1), floats(2)];
    [this.heading, this.slope, this.speed] = [floats(3), floats(4), floats(5)];
    [this.progress, this.advance, this.bend] = [floats(6), floats(7), floats(8)];
    this.serial = new Int32Array(memory, 36 * count, count);
    this.earlier = new Int32Array(memory, 40 * count, count);
    this.type = new Uint16Array(memory, 44 * count, count);
    this.flags = new Uint8Array(memory, 46 * count, count);
  }

  /** Finds each one in an earlier roster, and carries on their progress from there. */
  follow(before: Roster): void {
    if (before === this || before.id === this.followed) return;
    this.followed = before.id;
    this.match(before);
    for (let row = 0; row < this.count; row++) {
      const was = this.earlier[row] ?? -1;
      if (was < 0) continue;
      const dx = (this.x[row] ?? 0) - (before.x[was] ?? 0);
      const dy = (this.y[row] ?? 0) - (before.y[was] ?? 0);
      let advance = Math.sqrt(dx * dx + dy * dy);
      if (!this.types) {
        const cycle = (cycleLength(this.speed[row] ?? 0) + cycleLength(before.speed[was] ?? 0)) / 2;
        advance = cycle > 0 ? advance / cycle : 0;
      } else if (this.heading[row] === before.heading[was]) {
        this.bend[row] = advance > 0 ? 0 : (before.bend[was] ?? 0);
      } else {
        const length = this.types[this.type[row] ?? 0]?.length;
        this.bend[row] = bendOnArrival(before.readBody(was, earlierBody), this.readBody(row, laterBody), length);
      }
      const progress = (before.progress[was] ?? 0) + advance;
      this.advance[row] = advance;
      this.progress[row] = progress < longestProgress ? progress : progress - longestProgress;
    }
  }

  readBody(row: number, body: Body): Body {
    const flags = this.flags[row] ?? 0;
    body.serial = this.serial[row] ?? 0;
    body.type = this.type[row] ?? 0;
    body.x = this.x[row] ?? 0;
    body.y = this.y[row] ?? 0;
    body.z = this.z[row] ?? 0;
    body.heading = this.heading[row] ?? 0;
    body.slope = this.slope[row] ?? 0;
    body.speed = this.speed[row] ?? 0;
    body.braking = (flags & haltBit) !== 0;
    body.indicator = (flags >> 1) & 3;
    body.bend = this.bend[row] ?? 0;
    return body;
  }

  readWalker(row: number, walker: Walker): Walker {
    walker.serial = this.serial[row] ?? 0;
    walker.x = this.x[row] ?? 0;
    walker.y = this.y[row] ?? 0;
    walker.z = this.z[row] ?? 0;
    walker.heading = this.heading[row] ?? 0;
    walker.speed = this.speed[row] ?? 0;
    walker.waiting = ((this.flags[row] ?? 0) & haltBit) !== 0;
    return walker;
  }

  private match(before: Roster): void {
    const bits = 33 - Math.clz32(before.count | 1);
    const mask = (1 << bits) - 1;
    if (rowsBySerial.length <= mask) rowsBySerial = new Int32Array(mask + 1);
    const rows = rowsBySerial.fill(0, 0, mask + 1);
    for (let row = 0; row < before.count; row++) {
      let slot = Math.imul(before.serial[row] ?? 0, 0x9e3779b1) >>> (32 - bits);
      while (rows[slot] !== 0) slot = (slot + 1) & mask;
      rows[slot] = row + 1;
    }
    for (let row = 0; row < this.count; row++) {
      const serial = this.serial[row] ?? 0;
      let slot = Math.imul(serial, 0x9e3779b1) >>> (32 - bits);
      while (rows[slot] !== 0 && before.serial[(rows[slot] ?? 0) - 1] !== serial) slot = (slot + 1) & mask;
      this.earlier[row] = (rows[slot] ?? 0) - 1;
    }
  }
}

export const newWalker = (): Walker => ({ serial: 0, x: 0, y: 0, z: 0, heading: 0, speed: 0, waiting: false });
// prettier-ignore
export const newBody = (): Body =>
  ({ serial: 0, type: 0, x: 0, y: 0, z: 0, heading: 0, slope: 0, speed: 0, braking: false, indicator: 0, bend: 0 });
const [earlierBody, laterBody] = [newBody(), newBody()];

export interface Rosters {
  vehicles: Roster;
  walkers: Roster;
}

function pack(movers: (Body | Walker)[], types?: VehicleType[]): Roster {
  const roster = new Roster(movers.length, types);
  movers.forEach((mover, row) => {
    for (const column of ["serial", "x", "y", "z", "heading", "speed"] as const) roster[column][row] = mover[column];
    if ("waiting" in mover) {
      roster.flags[row] = Number(mover.waiting);
    } else {
      roster.flags[row] = Number(mover.braking) | ((mover.indicator ?? 0) << 1);
      roster.type[row] = mover.type;
      roster.slope[row] = mover.slope;
    }
  });
  return roster;
}

const packed = new WeakMap<Frame, Rosters>();

/** Those that came with the frame, or else ones made from its lists. */
export function rostersOf(frame: Frame): Rosters {
  let rosters = frame.rosters ?? packed.get(frame);
  if (!rosters) {
    rosters = { vehicles: pack(frame.bodies, []), walkers: pack(frame.walkers ?? []) };
    packed.set(frame, rosters);
  }
  return rosters;
}

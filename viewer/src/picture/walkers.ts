import { Color, Group, Matrix4 } from "three";
import type { Walker } from "../engine.ts";
import { forEachWalker } from "../movers.ts";
import type { Moment } from "../playback.ts";
import { Batch } from "./batch.ts";
import { buildPerson, outfits, personMaterial, pose } from "./person.ts";

/** Below the first speed the feet stay together, and from the second they take full strides. */
const stridingSpeeds = [0.1, 0.8] as const;

/** A number from 0 to 1 that is one walker's own. */
const trait = (serial: number, which: number) => (Math.imul(serial + 1, 0x9e3779b1 * (2 * which + 1)) >>> 8) / 2 ** 24;

/** From -1 to 1. Each keeps a cadence of their own, and shortens their stride to go slower. */
export function strideOf({ serial, speed }: Walker, time: number): number {
  const [least, full] = stridingSpeeds;
  const length = Math.min(1, Math.max(0, (speed - least) / (full - least)));
  return length * Math.sin(2 * Math.PI * ((0.9 + 0.25 * trait(serial, 1)) * time + trait(serial, 2)));
}

/** Everyone on foot, in one draw call. */
export class Walkers extends Group {
  private readonly people = new Batch(buildPerson(), personMaterial(), true);

  constructor() {
    super();
    this.add(this.people);
  }

  show(moment: Moment): void {
    const matrix = new Matrix4();
    const look = new Color();
    forEachWalker(moment, (now) => {
      matrix.makeRotationZ(now.heading).setPosition(now.x, now.y, now.z);
      matrix.elements[10] = 0.88 + 0.22 * trait(now.serial, 3);
      this.people.push(matrix, pose(Math.floor(outfits * trait(now.serial, 0)), strideOf(now, moment.time), look));
    });
    this.people.flush();
  }
}

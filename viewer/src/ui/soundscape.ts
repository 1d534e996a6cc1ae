// What can be heard from where the camera is.

import type { Actions } from "../actions.ts";
import type { Body, Frame, Kind, Site, Triple } from "../engine.ts";
import { carAt, isGuest } from "../guests.ts";
import { forEachVehicle } from "../movers.ts";
import { momentOf } from "../playback.ts";

export type Ear = ReturnType<Actions["ear"]>;

export interface Crossing {
  signal: number;
  group: number;
  position: Triple;
}

export interface Heard {
  /** From 0 to 1. */
  loudness: number;
  /** From -1 on the left to 1 on the right. */
  pan: number;
  /** In hertz. */
  pitch: number;
  /** How many beeps a second, or 0 for a steady note. */
  beeps: number;
}

export const mostHeard = { engines: 5, crossings: 2 };
/** A sound is half as loud at this many metres, and is not heard beyond the other. */
const [halfAt, earshot] = [18, 250];
/** The pitch of each kind's engine when idle. The others make no noise to speak of. */
const idlePitches: Partial<Record<Kind, number>> = { car: 48, van: 42, bus: 30, truck: 27, motorcycle: 70 };

const distanceFrom = (ear: Ear, x: number, y: number, z: number) =>
  Math.sqrt((x - ear.x) ** 2 + (y - ear.y) ** 2 + (z - ear.z) ** 2);

/** The loudest few of the sounds that it is offered. */
class Loudest {
  readonly heard: Heard[] = [];
  private readonly ear: Ear;
  private readonly most: number;

  constructor(ear: Ear, most: number) {
    this.ear = ear;
    this.most = most;
  }

  offer(x: number, y: number, z: number, strength: number, pitch: number, beeps = 0): void {
    const { ear, heard, most } = this;
    const distance = distanceFrom(ear, x, y, z);
    const loudness = (strength * halfAt) / (halfAt + distance);
    if (distance > earshot || loudness <= (heard[most - 1]?.loudness ?? 0)) return;
    const toRight = (x - ear.x) * Math.sin(ear.heading) - (y - ear.y) * Math.cos(ear.heading);
    heard.push({ loudness, pan: toRight / Math.max(distance, 1), pitch, beeps });
    heard.sort((a, b) => b.loudness - a.loudness).splice(most);
  }
}

/** Four cylinders fire twice in a turn. */
const pitchAt = (rpm: number) => Math.max(rpm / 30, 25);

/** The engine of the car that this tab drives, which is louder under load. */
export function ownEngine(frame: Frame, driven: number | undefined): Heard | undefined {
  const car = carAt(frame, driven ?? -1);
  const load = Math.abs(frame.seats?.find((seat) => seat.car === driven)?.throttle ?? 0);
  return car && { loudness: 0.65 + 0.35 * load, pan: 0, pitch: pitchAt(car.rpm), beeps: 0 };
}

/** All but that of the car that is `driven`. */
export function enginesHeard(site: Site, frame: Frame, ear: Ear, driven?: number): Heard[] {
  const loudest = new Loudest(ear, mostHeard.engines);
  const offer = ({ x, y, z, type, speed }: Body) => {
    const idle = idlePitches[site.types[type]?.kind ?? "bike"];
    if (idle) loudest.offer(x, y, z, Math.min(0.4 + speed / 20, 1), idle * (1 + speed / 12));
  };
  forEachVehicle(momentOf(frame), site.types, offer, { x: ear.x, y: ear.y, radius: earshot });
  const own = carAt(frame, driven ?? -1);
  for (const car of [...(frame.cars ?? []), ...(frame.guests ?? [])]) {
    if (car !== own) loudest.offer(...car.position, isGuest(car) ? 0.6 : 1, pitchAt(car.rpm));
  }
  return loudest.heard;
}

/** A crossing ticks slowly at red, chirps quickly at green, and beeps in between while it clears. */
export function crossingsHeard(crossings: Crossing[], frame: Frame, ear: Ear): Heard[] {
  const loudest = new Loudest(ear, mostHeard.crossings);
  for (const { signal, group, position } of crossings) {
    const aspect = frame.aspects[signal]?.[group];
    if (aspect === "green" || aspect === "permitted") loudest.offer(...position, 1, 1320, 7);
    else if (aspect === "yellow") loudest.offer(...position, 0.7, 1100, 3);
    else if (aspect === "red") loudest.offer(...position, 0.3, 880, 1);
  }
  return loudest.heard;
}

/** The walkers' signal heads, from the JSON at the start of the scenery's binary glTF. */
export function crossingsIn(scenery: ArrayBuffer): Crossing[] {
  const text = new TextDecoder().decode(new Uint8Array(scenery, 20, new DataView(scenery).getUint32(12, true)));
  const { scenes } = JSON.parse(text) as { scenes: { extras?: { walkHeads?: Crossing[] } }[] };
  return scenes[0]?.extras?.walkHeads ?? [];
}

// Reads what src/serve/protocol.cpp writes. docs/protocol.md describes the layout.

import {
  type Aspect,
  aspects,
  type Car,
  type Frame,
  type Guest,
  type Placement,
  type Seat,
  type Site,
  type Triple,
  type Wheel,
} from "./engine.ts";
import { haltBit, newBody, newWalker, Roster } from "./roster.ts";

const headerBytes = 36;
const bodyBytes = 20;
const walkerBytes = 16;
const placementBytes = 20;
const carBytes = 36;
const wheelBytes = 16;
const guestBytes = 20;
const seatBytes = 8;
const noIndex = 0xffff;
const partBit = 4;
const pavedBit = 1 << 25;
const advanceBit = 1 << 15;

function decodeVehicles(data: DataView, start: number, count: number, { lowest, heightUnit, types }: Site): Roster {
  const roster = new Roster(count, types);
  const { serial, flags, x, y, z, heading, type, speed, slope } = roster;
  for (let row = 0, at = start; row < count; row++, at += bodyBytes) {
    const tag = data.getInt32(at, true);
    serial[row] = tag & 0xffffff;
    flags[row] = tag >>> 24;
    x[row] = data.getFloat32(at + 4, true);
    y[row] = data.getFloat32(at + 8, true);
    z[row] = lowest + data.getUint16(at + 12, true) * heightUnit;
    heading[row] = data.getInt16(at + 14, true) * (Math.PI / 32768);
    type[row] = data.getUint16(at + 16, true);
    speed[row] = data.getUint8(at + 18) / 4;
    slope[row] = data.getInt8(at + 19) / 256;
  }
  return roster;
}

function decodeWalkers(data: DataView, start: number, count: number, site: Site): Roster {
  const roster = new Roster(count);
  const { serial, flags, x, y, z, heading, speed } = roster;
  const { lowest, heightUnit, pavingHeight = 0 } = site;
  for (let row = 0, at = start; row < count; row++, at += walkerBytes) {
    const tag = data.getInt32(at, true);
    serial[row] = tag & 0xffffff;
    flags[row] = (tag >>> 24) & haltBit;
    x[row] = data.getFloat32(at + 4, true);
    y[row] = data.getFloat32(at + 8, true);
    z[row] = lowest + data.getUint16(at + 12, true) * heightUnit + ((tag & pavedBit) === 0 ? 0 : pavingHeight);
    heading[row] = data.getInt8(at + 14) * (Math.PI / 128);
    speed[row] = data.getUint8(at + 15) / 50;
  }
  return roster;
}

/** Gives a frame a list that is made only if something reads it. */
function listLazily(frame: Frame, name: "bodies" | "walkers", length: number, read: (row: number) => unknown): void {
  let list: unknown[] | undefined;
  const get = () => (list ??= Array.from({ length }, (_, row) => read(row)));
  Object.defineProperty(frame, name, { get, enumerable: true });
}

function decodeTriple(data: DataView, at: number, parts: number): Triple {
  return [data.getInt16(at, true) / parts, data.getInt16(at + 2, true) / parts, data.getInt16(at + 4, true) / parts];
}

function decodePlacement(data: DataView, at: number): Placement {
  return {
    position: [data.getFloat32(at, true), data.getFloat32(at + 4, true), data.getFloat32(at + 8, true)],
    rotation: [...decodeTriple(data, at + 12, 32767), data.getInt16(at + 18, true) / 32767],
  };
}

function decodeWheel(data: DataView, at: number): Wheel {
  return {
    centre: decodeTriple(data, at, 1000),
    angle: (data.getUint16(at + 6, true) * Math.PI) / 32768,
    spin: data.getInt16(at + 8, true) / 50,
    steer: (data.getInt16(at + 10, true) * Math.PI) / 32768,
    travel: data.getInt16(at + 12, true) / 1000,
    strut: data.getUint16(at + 14, true) / 1000,
  };
}

function decodeCar(data: DataView, at: number): Car {
  const { position, rotation } = decodePlacement(data, at);
  const flags = data.getUint8(at + 31);
  return {
    position,
    rotation,
    velocity: decodeTriple(data, at + 20, 100),
    speed: data.getInt16(at + 26, true) / 100,
    rpm: data.getUint16(at + 28, true),
    gear: data.getInt8(at + 30),
    braking: (flags & 1) !== 0,
    levelling: (flags & 2) !== 0,
    autopilot: (flags & 4) !== 0,
    laps: data.getUint16(at + 32, true),
    resets: data.getUint8(at + 34),
    wheels: Array.from({ length: data.getUint8(at + 35) }, (_, i) => decodeWheel(data, at + carBytes + i * wheelBytes)),
  };
}

function decodeGuest(data: DataView, at: number): Guest {
  const [model, type] = [data.getUint16(at + 2, true), data.getUint16(at + 4, true)];
  return Object.assign(decodeCar(data, at + guestBytes), {
    index: data.getUint16(at, true),
    model: model === noIndex ? undefined : model,
    type: type === noIndex ? undefined : type,
    massHeight: data.getUint16(at + 6, true) / 1000,
    number: data.getUint32(at + 8, true),
    // As a frame's vehicles have it.
    serial: data.getUint32(at + 12, true) & 0xffffff,
    hazard: (data.getUint8(at + 16) & 1) !== 0,
  });
}

function decodeSeat(data: DataView, at: number): Seat {
  return {
    driver: data.getUint32(at, true),
    car: data.getUint16(at + 4, true),
    steer: data.getInt8(at + 6) / 127,
    throttle: data.getInt8(at + 7) / 127,
  };
}

function decodeGuests(data: DataView, start: number, frame: Frame): void {
  let at = start + 4;
  frame.guests = Array.from({ length: data.getUint32(start, true) }, () => {
    const guest = decodeGuest(data, at);
    at += guestBytes + carBytes + guest.wheels.length * wheelBytes;
    return guest;
  });
  frame.seats = Array.from({ length: data.getUint32(at, true) }, (_, i) => decodeSeat(data, at + 4 + i * seatBytes));
}

function decodeRigidBodies(data: DataView, start: number, frame: Frame): void {
  let at = start + 4;
  frame.cars = Array.from({ length: data.getUint32(start, true) }, () => {
    const car = decodeCar(data, at);
    at += carBytes + car.wheels.length * wheelBytes;
    return car;
  });
  const length = data.getUint32(at, true);
  frame.props = Array.from({ length }, (_, i) => decodePlacement(data, at + 4 + i * placementBytes));
  at += 4 + length * placementBytes;
  if (at < data.byteLength) decodeGuests(data, at, frame);
}

/** Returns the signals that it lists, and where it ends. */
function decodePart(data: DataView, start: number, frame: Frame): [number[], number] {
  const word = (i: number) => data.getUint32(start + 4 * i, true);
  frame.part = { camera: word(0), vehicles: word(1), walkers: word(2) };
  return [Array.from({ length: word(3) }, (_, i) => word(4 + i)), start + 4 * (4 + word(3))];
}

/** Returns where they end. */
function decodeAspects(data: DataView, start: number, signals: number[], site: Site, frame: Frame): number {
  let at = start;
  for (const signal of signals) {
    const groups = (frame.aspects[signal] = new Array<Aspect>(site.signalGroups[signal] ?? 0));
    for (let group = 0; group < groups.length; group++) groups[group] = aspects[data.getUint8(at++)] ?? "dark";
  }
  return at;
}

/** Returns the walkers. */
function decodeTail(data: DataView, start: number, signals: number[], site: Site, frame: Frame): Roster {
  let at = start;
  frame.countdowns = [];
  for (const signal of signals) {
    const groups = frame.aspects[signal] ?? [];
    frame.countdowns[signal] = groups.map((_, group) => {
      const value = data.getUint16(at, true);
      at += 2;
      if ((value & advanceBit) !== 0) groups[group] = "advance";
      return value & ~advanceBit;
    });
  }
  const length = data.getUint32(at, true);
  const walkers = decodeWalkers(data, at + 4, length, site);
  listLazily(frame, "walkers", length, (row) => walkers.readWalker(row, newWalker()));
  at += 4 + length * walkerBytes;
  if (at < data.byteLength) decodeRigidBodies(data, at, frame);
  return walkers;
}

export function decodeFrame(buffer: ArrayBuffer, site: Site): Frame {
  const data = new DataView(buffer);
  const flags = data.getUint32(16, true);
  const count = data.getUint32(32, true);
  const frame: Frame = {
    time: data.getFloat64(0, true),
    speed: data.getFloat32(8, true),
    demand: data.getFloat32(12, true),
    paused: (flags & 1) !== 0,
    finished: (flags & 2) !== 0,
    waiting: data.getUint32(20, true),
    arrived: data.getUint32(24, true),
    removed: data.getUint32(28, true),
    bodies: [],
    aspects: [],
  };
  const afterVehicles = headerBytes + count * bodyBytes;
  const [signals, lights] =
    (flags & partBit) === 0 ? [[...site.signalGroups.keys()], afterVehicles] : decodePart(data, afterVehicles, frame);
  const tail = decodeAspects(data, lights, signals, site, frame);
  const vehicles = decodeVehicles(data, headerBytes, count, site);
  listLazily(frame, "bodies", count, (row) => vehicles.readBody(row, newBody()));
  const walkers = tail < data.byteLength ? decodeTail(data, tail, signals, site, frame) : new Roster(0);
  frame.rosters = { vehicles, walkers };
  return frame;
}

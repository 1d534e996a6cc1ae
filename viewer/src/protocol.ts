// Reads what src/serve/protocol.cpp writes. docs/viewer.md describes the layout.

import {
  aspects,
  type Body,
  type Car,
  type Frame,
  type Placement,
  type Site,
  type Triple,
  type Walker,
  type Wheel,
} from "./engine.ts";

const headerBytes = 36;
const bodyBytes = 20;
const walkerBytes = 16;
const placementBytes = 20;
const carBytes = 36;
const wheelBytes = 16;
const advanceBit = 1 << 15;

function decodeBody(data: DataView, at: number, site: Site): Body {
  const tag = data.getUint32(at, true);
  return {
    serial: tag & 0xffffff,
    braking: (tag & (1 << 24)) !== 0,
    x: data.getFloat32(at + 4, true),
    y: data.getFloat32(at + 8, true),
    z: site.lowest + data.getUint16(at + 12, true) * site.heightUnit,
    heading: (data.getInt16(at + 14, true) * Math.PI) / 32768,
    type: data.getUint16(at + 16, true),
    speed: data.getUint8(at + 18) / 4,
    slope: data.getInt8(at + 19) / 256,
  };
}

function decodeWalker(data: DataView, at: number, site: Site): Walker {
  const tag = data.getUint32(at, true);
  const lift = (tag & (1 << 25)) === 0 ? 0 : (site.pavingHeight ?? 0);
  return {
    serial: tag & 0xffffff,
    waiting: (tag & (1 << 24)) !== 0,
    x: data.getFloat32(at + 4, true),
    y: data.getFloat32(at + 8, true),
    z: site.lowest + data.getUint16(at + 12, true) * site.heightUnit + lift,
    heading: (data.getInt8(at + 14) * Math.PI) / 128,
    speed: data.getUint8(at + 15) / 50,
  };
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

function decodeRigidBodies(data: DataView, start: number, frame: Frame): void {
  let at = start + 4;
  frame.cars = Array.from({ length: data.getUint32(start, true) }, () => {
    const car = decodeCar(data, at);
    at += carBytes + car.wheels.length * wheelBytes;
    return car;
  });
  const length = data.getUint32(at, true);
  frame.props = Array.from({ length }, (_, i) => decodePlacement(data, at + 4 + i * placementBytes));
}

function decodeTail(data: DataView, start: number, site: Site, frame: Frame): void {
  let at = start;
  frame.countdowns = frame.aspects.map((groups) =>
    groups.map((_, group) => {
      const value = data.getUint16(at, true);
      at += 2;
      if ((value & advanceBit) !== 0) groups[group] = "advance";
      return value & ~advanceBit;
    }),
  );
  const length = data.getUint32(at, true);
  frame.walkers = Array.from({ length }, (_, i) => decodeWalker(data, at + 4 + i * walkerBytes, site));
  at += 4 + length * walkerBytes;
  if (at < data.byteLength) decodeRigidBodies(data, at, frame);
}

export function decodeFrame(buffer: ArrayBuffer, site: Site): Frame {
  const data = new DataView(buffer);
  const flags = data.getUint32(16, true);
  const count = data.getUint32(32, true);
  let nextAspect = headerBytes + count * bodyBytes;
  const frame: Frame = {
    time: data.getFloat64(0, true),
    speed: data.getFloat32(8, true),
    demand: data.getFloat32(12, true),
    paused: (flags & 1) !== 0,
    finished: (flags & 2) !== 0,
    waiting: data.getUint32(20, true),
    arrived: data.getUint32(24, true),
    removed: data.getUint32(28, true),
    bodies: Array.from({ length: count }, (_, i) => decodeBody(data, headerBytes + i * bodyBytes, site)),
    aspects: site.signalGroups.map((length) =>
      Array.from({ length }, () => aspects[data.getUint8(nextAspect++)] ?? "dark"),
    ),
  };
  if (nextAspect < data.byteLength) decodeTail(data, nextAspect, site, frame);
  return frame;
}

// Reads what src/serve/protocol.cpp writes. docs/viewer.md describes the layout.

import { aspects, type Body, type Frame, type Site } from "./engine.ts";

const headerBytes = 36;
const bodyBytes = 20;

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

export function decodeFrame(buffer: ArrayBuffer, site: Site): Frame {
  const data = new DataView(buffer);
  const flags = data.getUint32(16, true);
  const count = data.getUint32(32, true);
  let nextAspect = headerBytes + count * bodyBytes;
  return {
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
}

// What vehicles with four or more wheels have in common. All sizes are in metres.

import { type BufferGeometry, MathUtils, Vector3 } from "three";
import type { Triple } from "../engine.ts";
import { eachPiece, jointed, type Parts, together } from "./parts.ts";
import { disc, faces, level, loft, pair, planPair, type Range, sides, slab } from "./shapes.ts";

/** How far glass and lamps stand out from the body. */
const proud = 0.012;

export interface Hull {
  /** The top, as points of x and z from the tail to the nose. */
  top: Range[];
  floor: number;
  half: number;
  /** How much is cut off the corners, seen from above, and off the top edges. */
  corner: number;
  shoulder: number;
  axles: number[];
  radius: number;
}

export function heightAt(line: Range[], x: number): number {
  const [from, to] = [line.findLast(([at]) => at <= x), line.find(([at]) => at > x)];
  return from && to ? MathUtils.mapLinear(x, from[0], to[0], from[1], to[1]) : ((from ?? to)?.[1] ?? 0);
}

const endsOf = ({ top }: Hull): Range => [top[0]?.[0] ?? 0, top.at(-1)?.[0] ?? 0];

/** A body with an arch over each wheel. */
export function hull(shape: Hull): BufferGeometry {
  const { top, floor, half, corner, shoulder, axles, radius } = shape;
  const [tail, nose] = endsOf(shape);
  // prettier-ignore
  const arch: Range[] = [[-1.24, -9], [-1.18, 0.3], [-0.85, 0.9], [-0.35, 1.18], [0.35, 1.18], [0.85, 0.9], [1.18, 0.3], [1.24, -9]];
  const arches = axles.map((axle) =>
    arch.map(([x, z]): Range => [axle + x * radius, Math.max(floor, radius + z * radius)]),
  );
  const stations = new Set([...top, ...arches.flat()].map(([x]) => x).concat(tail + corner, nose - corner));
  const rings = [...stations]
    .filter((x) => x >= tail && x <= nose)
    .sort((a, b) => a - b)
    .map((x): Triple[] => {
      const high = heightAt(top, x);
      const low = Math.min(high - 0.03, Math.max(floor, ...arches.map((line) => heightAt(line, x))));
      const y = half - 0.7 * Math.max(0, corner - Math.min(x - tail, nose - x));
      const edge = Math.max(low, high - shoulder);
      // prettier-ignore
      return [[x, y, low], [x, y, edge], [x, y - shoulder, high], [x, shoulder - y, high], [x, -y, edge], [x, -y, low]];
    });
  return loft(...rings);
}

/** Strips that wrap round the corners of one end of a hull. `way` is 1 for the nose and -1 for the tail. */
export function wrap(shape: Hull, way: number, inner: number, z: Range, out = proud): BufferGeometry[] {
  const { half, corner } = shape;
  const end = endsOf(shape)[way > 0 ? 1 : 0];
  const [face, turned] = [end + way * out, end - way * (corner + 0.06)];
  const [bevel, side] = [half - 0.7 * corner + out / 2, half + out];
  return planPair(z, [face, inner], [face, bevel], [face - way * corner, side], [turned, side], [turned, inner]);
}

/** The lamps at one end, with the indicators under them. */
export function lamps(shape: Hull, way: number, inner: number, [low, high]: Range): Parts {
  const split = MathUtils.lerp(low, high, 0.36);
  return {
    [way > 0 ? "headlight" : "tailLight"]: wrap(shape, way, inner, [split, high]),
    indicator: wrap(shape, way, inner + 0.08, [low, split]),
  };
}

/** A bumper with a number plate over it. */
export function bumper(shape: Hull, way: number, z: Range): Parts {
  const end = endsOf(shape)[way > 0 ? 1 : 0];
  return {
    grey: wrap(shape, way, 0, z, 0.025),
    white: [slab([end - 0.032, end + 0.032], 0.44, [z[1] - 0.05, z[1] + 0.06])],
  };
}

/** The first axle steers. The wheels reach out to `half`. */
export function wheels(axles: number[], radius: number, half: number, width = 0.7 * radius): Parts {
  const all = axles.flatMap((x, axle) =>
    sides.map((side) => {
      const dot = (y: number, turn: number, away: number, size: number, corners: number) => {
        const [middleX, middleZ] = [x + away * radius * Math.cos(turn), radius + away * radius * Math.sin(turn)];
        const rim = Array.from({ length: corners }, (_, i): Triple => {
          const angle = turn - (side * 2 * Math.PI * i) / corners;
          return [middleX + size * radius * Math.cos(angle), side * y, middleZ + size * radius * Math.sin(angle)];
        });
        return faces(rim);
      };
      const tyre = disc(x, [-width / 2, width / 2], radius, radius).translate(0, side * (half - 0.016 - width / 2), 0);
      const holes = [0, 1, 2, 3, 4].map((i) => dot(half, (2 * Math.PI * i) / 5, 0.38, 0.17, 4));
      return eachPiece({ dark: [tyre, ...holes], steel: [dot(half - 0.008, 0, 0, 0.66, 10)] }, (piece) =>
        jointed(piece, () => [axle === 0 ? "steered" : "wheel", x, radius, radius]),
      );
    }),
  );
  return together(...all);
}

export interface Cabin {
  /** Where it starts and ends at the waist, and at the roof. */
  foot: Range;
  roof: Range;
  z: Range;
  /** Half its width at the waist, and at the roof. */
  half: Range;
  /** Where each side window starts and ends, in shares of its length. */
  windows: Range[];
  blindBack?: boolean;
}

/** A painted cabin with windows and mirrors, which reach out to `mirrors`. */
export function cabin({ foot, roof, z, half, windows, blindBack }: Cabin, mirrors: number): Parts {
  const eaves = z[1] - 0.05;
  const [low, high] = [level(foot, half[0], z[0]), level(roof, half[1], eaves)];
  /** On one wall, anticlockwise from the right. */
  const pane = (wall: number, [start, end]: Range) => {
    const corner = (ring: Triple[], i: number) => new Vector3().fromArray(ring[(wall + i) % 4] ?? []);
    const along = (ring: Triple[], share: number) => corner(ring, 0).lerp(corner(ring, 1), share);
    const at = (share: number, up: number) => along(low, share).lerp(along(high, share), up);
    const normal = at(1, 0)
      .sub(at(0, 0))
      .cross(at(0, 1).sub(at(0, 0)))
      .setLength(proud);
    return faces([at(start, 0.14), at(end, 0.14), at(end, 0.93), at(start, 0.93)].map((p) => p.add(normal).toArray()));
  };
  const mirror = foot[1] - 0.35 * (foot[1] - roof[1]) - 0.12;
  return {
    paint: [
      loft(low, high, level([roof[0] + 0.1, roof[1] - 0.14], half[1] - 0.09, z[1])),
      ...pair([mirror - 0.05, mirror + 0.05], [half[0] - 0.04, mirrors], [z[0] + 0.07, z[0] + 0.19]),
    ],
    glass: [
      ...(blindBack ? [1] : [1, 3]).map((wall) => pane(wall, [0.05, 0.95])),
      ...windows.flatMap(([start, end]) => [pane(0, [start, end]), pane(2, [1 - end, 1 - start])]),
    ],
  };
}

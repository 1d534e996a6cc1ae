import { type BufferGeometry, Color, Float32BufferAttribute } from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import type { Kind } from "../engine.ts";
import { bike, ebike, scooter } from "./riders.ts";
import { disc, pair, profile, type Range, slab } from "./shapes.ts";

/** The colours of the parts that look the same on every vehicle. */
const trimColours = {
  glass: 0x27384a,
  dark: 0x202328,
  steel: 0xb4bac1,
  white: 0xf1f1ee,
  headlight: 0xfff6d8,
  tailLight: 0x7c1a1a,
  skin: 0xd9a884,
  cloth: 0x2c3f63,
  solar: 0x24478f,
};
type Trim = keyof typeof trimColours;
export type Parts = Partial<Record<Trim, BufferGeometry[]>> & { paint: BufferGeometry[]; tailLight: BufferGeometry[] };

export interface Model {
  /** Takes each vehicle's own colour. */
  paint: BufferGeometry;
  trim: BufferGeometry;
  /** Drawn over the tail lights while braking. */
  brakeLights: BufferGeometry;
}

function wheels(axles: number[], radius: Range): BufferGeometry[] {
  const height = radius[1];
  return axles.flatMap((x) => [disc(x, [0.36, 0.496], height, radius), disc(x, [-0.496, -0.36], height, radius)]);
}

function hubs(axles: number[], [radiusX, radiusZ]: Range): BufferGeometry[] {
  return axles.map((x) => disc(x, [-0.5, 0.5], radiusZ, [radiusX * 0.55, radiusZ * 0.55]));
}

function car(): Parts {
  const axles = [-0.3, 0.3];
  const wheel: Range = [0.074, 0.22];
  return {
    paint: [
      profile(0.97, [-0.495, 0.15], [0.495, 0.15], [0.49, 0.52], [0.22, 0.64], [-0.47, 0.66], [-0.495, 0.55]),
      profile(0.82, [-0.3, 0.95], [0.085, 0.95], [0.05, 1], [-0.27, 1]),
      profile(0.84, [-0.12, 0.64], [-0.09, 0.64], [-0.09, 0.96], [-0.12, 0.96]),
    ],
    glass: [profile(0.83, [-0.41, 0.64], [0.24, 0.62], [0.08, 0.955], [-0.295, 0.955])],
    dark: [...wheels(axles, wheel), slab([-0.5, 0.5], 0.9, [0.16, 0.3])],
    steel: hubs(axles, wheel),
    headlight: pair([0.45, 0.497], [0.24, 0.45], [0.42, 0.53]),
    tailLight: pair([-0.498, -0.46], [0.22, 0.49], [0.48, 0.62]),
  };
}

function van(): Parts {
  const axles = [-0.29, 0.31];
  const wheel: Range = [0.064, 0.16];
  return {
    paint: [
      profile(0.97, [-0.492, 0.12], [0.49, 0.12], [0.492, 0.42], [0.38, 0.55], [0.26, 0.94], [0.2, 1], [-0.492, 1]),
    ],
    glass: [
      profile(0.86, [0.3, 0.57], [0.382, 0.57], [0.277, 0.91], [0.2, 0.91]),
      profile(0.98, [0.13, 0.57], [0.345, 0.57], [0.25, 0.87], [0.13, 0.87]),
      ...pair([-0.496, -0.48], [0.02, 0.36], [0.62, 0.88]),
    ],
    dark: [...wheels(axles, wheel), slab([-0.5, 0.5], 0.94, [0.11, 0.22])],
    steel: hubs(axles, wheel),
    headlight: pair([0.46, 0.497], [0.26, 0.46], [0.32, 0.41]),
    tailLight: pair([-0.498, -0.48], [0.37, 0.49], [0.34, 0.58]),
  };
}

function bus(): Parts {
  const axles = [-0.26, 0.29];
  const wheel: Range = [0.042, 0.155];
  const pillars = [-0.47, -0.34, -0.21, -0.08, 0.05, 0.18, 0.31, 0.44];
  return {
    paint: [
      slab([-0.497, 0.497], 0.98, [0.1, 0.44]),
      slab([-0.497, 0.497], 0.98, [0.8, 0.9]),
      ...pillars.map((x) => slab([x - 0.005, x + 0.005], 0.98, [0.44, 0.8])),
    ],
    glass: [slab([-0.495, 0.495], 0.96, [0.44, 0.8]), slab([0.48, 0.499], 0.88, [0.33, 0.86])],
    white: [
      slab([-0.485, 0.485], 0.88, [0.9, 0.93]),
      slab([-0.36, -0.16], 0.6, [0.93, 1]),
      slab([0.16, 0.28], 0.5, [0.93, 0.98]),
    ],
    dark: [...wheels(axles, wheel), slab([-0.5, 0.5], 0.95, [0.09, 0.16])],
    steel: hubs(axles, wheel),
    headlight: pair([0.49, 0.499], [0.28, 0.45], [0.2, 0.27]),
    tailLight: pair([-0.499, -0.49], [0.34, 0.495], [0.24, 0.42]),
  };
}

function truck(): Parts {
  const axles = [-0.34, -0.22, 0.36];
  const wheel: Range = [0.055, 0.15];
  return {
    paint: [profile(0.94, [0.26, 0.16], [0.495, 0.16], [0.495, 0.48], [0.47, 0.76], [0.42, 0.8], [0.26, 0.92])],
    glass: [
      profile(0.84, [0.45, 0.5], [0.497, 0.5], [0.476, 0.73], [0.45, 0.73]),
      profile(0.95, [0.35, 0.5], [0.475, 0.5], [0.457, 0.72], [0.35, 0.72]),
    ],
    white: [slab([-0.5, 0.24], 1, [0.32, 1])],
    dark: [...wheels(axles, wheel), slab([-0.495, 0.3], 0.7, [0.15, 0.32]), slab([0.46, 0.5], 0.96, [0.11, 0.22])],
    steel: hubs(axles, wheel),
    headlight: pair([0.48, 0.498], [0.27, 0.44], [0.25, 0.32]),
    tailLight: pair([-0.499, -0.48], [0.26, 0.49], [0.21, 0.3]),
  };
}

function motorcycle(): Parts {
  return {
    paint: [
      profile(0.6, [-0.22, 0.52], [-0.06, 0.52], [0.08, 0.84], [-0.08, 0.86]),
      ...pair([0, 0.25], [0.3, 0.44], [0.66, 0.73]),
      profile(0.42, [-0.42, 0.44], [-0.05, 0.18], [0.3, 0.42], [0.25, 0.62], [0.1, 0.48]),
    ],
    dark: [
      ...[-0.32, 0.32].map((x) => disc(x, [-0.1, 0.1], 0.19, [0.18, 0.19])),
      ...pair([-0.12, -0.02], [0.12, 0.32], [0.18, 0.54]),
      slab([0.22, 0.26], 1, [0.63, 0.66]),
    ],
    skin: [slab([-0.04, 0.07], 0.26, [0.85, 0.94])],
    white: [slab([-0.06, 0.08], 0.32, [0.94, 1])],
    tailLight: [slab([-0.46, -0.41], 0.2, [0.41, 0.47])],
  };
}

const designs: Record<Kind, () => Parts> = {
  car,
  van,
  bus,
  truck,
  motorcycle,
  bike,
  ebike,
  scooter,
};

export function coloured(geometry: BufferGeometry, colour: number): BufferGeometry {
  const rgb = new Color(colour).toArray();
  const values = Array.from({ length: geometry.getAttribute("position").count }, () => rgb).flat();
  return geometry.setAttribute("color", new Float32BufferAttribute(values, 3));
}

export const buildModel = (kind: Kind): Model => assemble(designs[kind]());

export function assemble(parts: Parts): Model {
  const brakeLights = mergeGeometries(parts.tailLight);
  const trim = Object.entries(trimColours).flatMap(([name, colour]) =>
    (parts[name as Trim] ?? []).map((part) => coloured(part, colour)),
  );
  return { paint: mergeGeometries(parts.paint), trim: mergeGeometries(trim), brakeLights };
}

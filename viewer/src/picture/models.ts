// Which model a vehicle gets, at each level of detail. All are fitted to the unit box of parts.ts.

import type { BufferGeometry } from "three";
import type { Kind, VehicleType } from "../engine.ts";
import { wheels } from "./coachwork.ts";
import { boxTruck, bus, longTruck, tanker } from "./heavy-vehicles.ts";
import { assemble, fitted, type Parts, together } from "./parts.ts";
import { bike, ebike, motorcycle, scooter } from "./riders.ts";
import { type CarStyle, roadCar } from "./road-cars.ts";
import { faces, level, loft, pair, type Range, sides, slab } from "./shapes.ts";

/** A longer truck is drawn with a semi-trailer's five axles. */
const longestRigidTruck = 13;

function onWheels(style: CarStyle, length: number, width: number, height: number, radius: number): Parts {
  const axles = [0.31 * length, -0.29 * length];
  const chassis = { length, width, height, clearance: 0.6 * radius, axles, radius, between: width - 0.7 };
  return together(roadCar(style, chassis), wheels(axles, radius, width / 2));
}
const car = (style: CarStyle, radius: number) => () => onWheels(style, 4.5, 1.8, 1.5, radius);

/** Flat lamps on both ends of the unit box, for a model that is seen from afar. */
function farLamps([low, high]: Range): Parts {
  const lamps = (way: number, [inner, outer]: Range) =>
    sides.map((side) => {
      const [a, b] = side * way > 0 ? [side * inner, side * outer] : [side * outer, side * inner];
      // prettier-ignore
      return faces([[way / 2, a, low], [way / 2, b, low], [way / 2, b, high], [way / 2, a, high]]);
    });
  return {
    headlight: lamps(1, [0.16, 0.4]),
    tailLight: lamps(-1, [0.16, 0.4]),
    indicator: sides.flatMap((way) => lamps(way, [0.4, 0.5])),
  };
}

const farBody = (x: Range, z: Range): Parts => ({ paint: [slab(x, 1, z)], dark: [slab([-0.4, 0.4], 0.96, [0, 0.2])] });

const designs = {
  saloon: car("saloon", 0.33),
  hatchback: car("hatchback", 0.33),
  offroader: car("offroader", 0.35),
  pickup: car("pickup", 0.34),
  van: () => onWheels("van", 5.9, 2, 2.5, 0.39),
  bus,
  boxTruck,
  tanker,
  longTruck,
  motorcycle,
  bike,
  ebike,
  scooter,
  farCar: () =>
    together(farBody([-0.49, 0.49], [0.16, 0.62]), farLamps([0.38, 0.6]), {
      glass: [loft(level([-0.42, 0.24], 0.45, 0.62), level([-0.3, 0.08], 0.41, 0.94))],
      paint: [slab([-0.3, 0.08], 0.82, [0.94, 1])],
    }),
  farVan: () =>
    together(farBody([-0.49, 0.49], [0.12, 0.52]), farLamps([0.32, 0.5]), {
      glass: [loft(level([0.15, 0.38], 0.46, 0.52), level([0.15, 0.26], 0.42, 0.94))],
      paint: [slab([-0.49, 0.2], 0.94, [0.52, 1])],
    }),
  farBus: () =>
    together(farBody([-0.495, 0.495], [0.1, 0.92]), farLamps([0.22, 0.38]), {
      litGlass: [slab([-0.47, 0.5], 1.02, [0.45, 0.78])],
      white: [slab([-0.46, 0.45], 0.82, [0.92, 1])],
    }),
  farTruck: () =>
    together(farBody([0.28, 0.495], [0.12, 0.84]), farLamps([0.2, 0.32]), {
      glass: [slab([0.37, 0.5], 1.01, [0.54, 0.78])],
      white: [slab([-0.495, 0.26], 1, [0.22, 1])],
    }),
  farRider: () => ({
    dark: [slab([-0.48, 0.48], 0.16, [0, 0.4])],
    top: [slab([-0.16, 0.1], 1, [0.4, 0.84])],
    white: [slab([-0.06, 0.08], 0.4, [0.84, 1])],
    headlight: [slab([0.42, 0.5], 0.3, [0.4, 0.52])],
    tailLight: [slab([-0.5, -0.42], 0.3, [0.4, 0.52])],
  }),
  /** A few pixels long. */
  speck: () => {
    const [[a, b, c, d], [e, f, g, h]] = [level([-0.5, 0.5], 0.5, 0), level([-0.42, 0.36], 0.45, 1)];
    const face = (...corners: (typeof a)[]) => faces(corners.filter((corner) => corner !== undefined));
    return {
      paint: [face(e, f, g, h), face(a, b, f, e), face(c, d, h, g)],
      farHead: [face(b, c, g, f)],
      farTail: [face(d, a, e, h)],
    };
  },
} satisfies Record<string, () => Parts>;
export type Design = keyof typeof designs;

export const designNames = Object.keys(designs) as Design[];
export const buildModel = (design: Design): BufferGeometry => fitted(assemble(designs[design]()));

/** Lamps at the corners of the unit box, for a user's model. They stand proud of it, as its ends may be flat. */
export function buildLamps(): BufferGeometry {
  const z: Range = [0.36, 0.44];
  const front: Range = [0.485, 0.506];
  const back: Range = [-0.506, -0.485];
  return assemble({
    headlight: pair(front, [0.2, 0.36], z),
    tailLight: pair(back, [0.2, 0.36], z),
    indicator: [...pair(front, [0.36, 0.46], z), ...pair(back, [0.36, 0.46], z)],
  });
}

/** A vehicle gets one of `near` by its serial. */
const choices: Record<Kind, { near: Design[]; far: Design }> = {
  car: { near: ["saloon", "hatchback", "offroader", "saloon", "hatchback", "offroader", "pickup"], far: "farCar" },
  van: { near: ["van"], far: "farVan" },
  bus: { near: ["bus"], far: "farBus" },
  truck: { near: ["boxTruck", "boxTruck", "tanker"], far: "farTruck" },
  motorcycle: { near: ["motorcycle"], far: "farRider" },
  bike: { near: ["bike"], far: "farRider" },
  ebike: { near: ["ebike"], far: "farRider" },
  scooter: { near: ["scooter"], far: "farRider" },
};

export const kindOf = (type: VehicleType) => type.model ?? type.kind;

export function designsOf(type: VehicleType): { near: Design[]; far: Design } {
  const choice = choices[kindOf(type)];
  return type.kind === "truck" && type.length > longestRigidTruck ? { ...choice, near: ["longTruck"] } : choice;
}

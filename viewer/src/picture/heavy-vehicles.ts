// Buses and trucks, in metres.

import { bumper, cabin, type Hull, hull, lamps, wheels, wrap } from "./coachwork.ts";
import { type Parts, together } from "./parts.ts";
import { level, limb, loft, pair, profile, type Range, slab } from "./shapes.ts";

const radius = 0.5;

export function bus(): Parts {
  const axles = [3.5, -3.1];
  // prettier-ignore
  const top: Range[] = [[-5.97, 2.8], [-5.8, 2.95], [5.7, 2.95], [5.97, 2.8]];
  const body: Hull = { top, floor: 0.3, half: 1.24, corner: 0.2, shoulder: 0.15, axles, radius };
  const doors = [4.35, 4.98, -0.55, 0.08].map((x) => slab([x, x + 0.57], 2.51, [0.5, 2.5]));
  const windows = [-5.5, -3.9, -2.3, 0.8, 2.55].map((x) => slab([x, x + (x < 0 ? 1.5 : 1.65)], 2.51, [1.45, 2.5]));
  return together(
    {
      paint: [hull(body)],
      litGlass: [...doors, ...windows, slab([-5.985, -5.9], 1.8, [1.85, 2.5])],
      glass: wrap(body, 1, 0, [1.15, 2.45]),
      sign: [slab([5.9, 5.995], 1.5, [2.54, 2.72])],
      white: [
        loft(level([-5.6, 5.5], 1.05, 2.95), level([-5.5, 5.4], 0.98, 3.02)),
        loft(level([-4.4, -1.9], 0.8, 3), level([-4.25, -2.05], 0.68, 3.2)),
        ...[0.6, 3.4].map((x) => slab([x, x + 0.8], 0.7, [3, 3.09])),
        ...[-5.7, 0.7].map((x) => slab([x, x + (x < 0 ? 5.05 : 3.55)], 2.505, [1.2, 1.34])),
      ],
      grey: [slab([-3.9, -2.4], 0.9, [3.1, 3.205]), slab([-5.985, -5.9], 1.3, [0.8, 1.55])],
      dark: [slab([-5.5, 5.5], 1.7, [0.32, 1.15])],
    },
    lamps(body, 1, 0.62, [0.66, 1.02]),
    lamps(body, -1, 0.8, [0.85, 1.55]),
    bumper(body, 1, [0.3, 0.55]),
    bumper(body, -1, [0.3, 0.55]),
    wheels(axles, radius, 1.275),
  );
}

/** A cab over the first axle, and the frame behind it. */
function lorry(length: number, axles: number[]): Parts {
  const [tail, nose] = [-length / 2, length / 2 - 0.03];
  const back = nose - 2.2;
  // prettier-ignore
  const top: Range[] = [[back, 1.85], [nose, 1.85]];
  const cab: Hull = { top, floor: 0.42, half: 1.19, corner: 0.12, shoulder: 0.03, axles, radius };
  return together(
    {
      paint: [hull(cab)],
      dark: [
        slab([tail + 0.1, nose - 0.3], 1.3, [0.5, 1.15]),
        slab([nose - 0.1, nose + 0.012], 1.15, [0.85, 1.6]),
        slab([tail + 0.03, tail + 0.15], 2.4, [0.6, 1.05]),
      ],
      steel: [
        ...[-0.85, 0.85].map((y) => limb([back - 1.5, y, 0.72], [back - 0.3, y, 0.72], [0.32, 0.32], 8)),
        ...[1, 1.2, 1.4].map((z) => slab([nose, nose + 0.022], 1.05, [z, z + 0.05])),
      ],
      tailLight: pair([tail, tail + 0.1], [0.55, 0.95], [0.72, 0.98]),
      indicator: pair([tail, tail + 0.17], [0.97, 1.22], [0.72, 0.98]),
    },
    cabin(
      {
        foot: [back + 0.05, nose - 0.04],
        roof: [back + 0.05, nose - 0.25],
        z: [1.8, 2.95],
        half: [1.13, 1.08],
        windows: [[0.42, 0.93]],
        blindBack: true,
      },
      1.25,
    ),
    lamps(cab, 1, 0.66, [0.76, 1.14]),
    bumper(cab, 1, [0.4, 0.7]),
    wheels(axles, radius, 1.25),
  );
}

function boxBody(length: number, height: number): Parts {
  const [tail, front] = [0.04 - length / 2, length / 2 - 2.4];
  return {
    white: [slab([tail, front], 2.46, [1.2, height])],
    paint: [
      slab([tail + 0.5, front - 0.5], 2.49, [1.65, 2.15]),
      slab([tail + 0.5, front - 0.5], 2.49, [2.27, 2.37]),
      profile(1.9, [front + 0.25, 2.9], [front + 1.7, 2.9], [front + 0.6, height - 0.15], [front + 0.25, height - 0.1]),
    ],
    steel: [
      slab([tail - 0.01, front + 0.01], 2.49, [1.12, 1.26]),
      ...pair([tail - 0.03, tail], [0.1, 0.15], [1.3, height - 0.1]),
    ],
  };
}

export const boxTruck = (): Parts => together(lorry(10, [3.6, -2, -3.2]), boxBody(10, 3.6));

export const longTruck = (): Parts => together(lorry(16.5, [6.85, 3.5, -3.9, -5.1, -6.3]), boxBody(16.5, 4));

export function tanker(): Parts {
  const drum = (from: number, to: number, radii: Range) => limb([from, 0, 2.25], [to, 0, 2.25], radii, 12);
  return together(lorry(10, [3.6, -2, -3.2]), {
    white: [drum(-4.6, 2.2, [1.17, 1.17]), drum(-4.9, -4.6, [0.7, 1.17]), drum(2.2, 2.5, [1.17, 0.7])],
    paint: [-3.7, -1.2, 1.3].map((x) => drum(x - 0.3, x + 0.3, [1.2, 1.2])),
    steel: [-2.45, 0.05].map((x) => limb([x, 0, 3.3], [x, 0, 3.6], [0.35, 0.35], 8)),
    grey: [slab([-4.8, 2.4], 2.3, [1.08, 1.22])],
  });
}

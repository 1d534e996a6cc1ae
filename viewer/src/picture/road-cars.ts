// Cars and vans. Each body is cut to a chassis, so traffic and rigid-body cars share them.

import { MathUtils } from "three";
import { bumper, cabin, heightAt, type Hull, hull, lamps } from "./coachwork.ts";
import { eachPiece, type Parts, together } from "./parts.ts";
import { pair, type Range, slab } from "./shapes.ts";

/** In metres, with x from the middle of the body and z from the ground. */
export interface Chassis {
  length: number;
  width: number;
  height: number;
  clearance: number;
  axles: number[];
  radius: number;
  /** The room between the wheels. */
  between: number;
}

/** Here x runs from -0.5 at the tail to 0.5 at the nose, and z from 0 at the underside to 1 at the top. */
interface Style {
  /** The top of the lower body, from the tail to the nose. */
  waist: Range[];
  foot: Range;
  roof: Range;
  top?: number;
  windows: Range[];
  blindBack?: boolean;
  /** With y from -0.5 to 0.5. */
  extras?: () => Parts;
}

// prettier-ignore
const styles = {
  saloon: {
    waist: [[-0.5, 0.52], [-0.46, 0.61], [-0.3, 0.62], [0.2, 0.6], [0.44, 0.53], [0.5, 0.44]],
    foot: [-0.35, 0.23], roof: [-0.21, 0.07], windows: [[0.1, 0.48], [0.53, 0.95]],
  },
  hatchback: {
    waist: [[-0.5, 0.56], [-0.47, 0.63], [0.24, 0.59], [0.45, 0.51], [0.5, 0.42]],
    foot: [-0.475, 0.27], roof: [-0.36, 0.08], windows: [[0.16, 0.52], [0.56, 0.96]],
  },
  offroader: {
    waist: [[-0.5, 0.54], [-0.48, 0.57], [0.2, 0.57], [0.47, 0.53], [0.5, 0.48]],
    foot: [-0.48, 0.22], roof: [-0.44, 0.11], top: 0.95, windows: [[0.05, 0.3], [0.35, 0.62], [0.66, 0.97]],
    extras: () => ({
      dark: [
        ...pair([-0.4, 0.04], [0.29, 0.32], [0.975, 1]),
        ...[-0.37, -0.18, 0.01].map((x) => slab([x - 0.007, x + 0.007], 0.62, [0.94, 0.985])),
      ],
    }),
  },
  pickup: {
    waist: [[-0.5, 0.5], [-0.14, 0.5], [-0.13, 0.6], [0.22, 0.6], [0.47, 0.55], [0.5, 0.48]],
    foot: [-0.13, 0.24], roof: [-0.11, 0.12], windows: [[0.1, 0.94]],
    extras: () => ({
      paint: [...pair([-0.47, -0.13], [0.39, 0.44], [0.45, 0.62]), slab([-0.485, -0.465], 0.8, [0.45, 0.62])],
      grey: [slab([-0.465, -0.14], 0.78, [0.49, 0.515])],
      wood: [slab([-0.3, -0.17], 0.42, [0.51, 0.74])],
    }),
  },
  van: {
    waist: [[-0.5, 0.5], [0.36, 0.5], [0.47, 0.42], [0.5, 0.33]],
    foot: [-0.49, 0.385], roof: [-0.485, 0.26], windows: [[0.76, 0.975]], blindBack: true,
    extras: () => ({
      glass: pair([-0.492, -0.48], [0.02, 0.33], [0.64, 0.87]),
      grey: [slab([-0.42, 0.12], 0.965, [0.36, 0.39]), ...[-0.36, -0.2, -0.04, 0.12].map((x) => slab([x - 0.006, x + 0.006], 0.7, [0.98, 1]))],
      tailLight: [slab([-0.492, -0.47], 0.24, [0.93, 0.96])],
    }),
    top: 0.985,
  },
} satisfies Record<string, Style>;
export type CarStyle = keyof typeof styles;

/** All but the wheels. */
export function roadCar(name: CarStyle, chassis: Chassis): Parts {
  const { waist, foot, roof, top = 1, windows, blindBack, extras }: Style = styles[name];
  const { length, width, height, clearance, axles, radius, between } = chassis;
  // The number plates take up the rest of the length.
  const long = length - 0.064;
  const up = (z: number) => MathUtils.lerp(clearance, height, z);
  const along = ([back, front]: Range): Range => [back * long, front * long];
  const half = width / 2 - 0.03;
  const line = waist.map(([x, z]): Range => [x * long, up(z)]);
  const body: Hull = { top: line, floor: clearance, half, corner: 0.04 * length, shoulder: 0.08, axles, radius };
  const [tail, nose] = [heightAt(line, -length), heightAt(line, length)];
  const [skirt, lamp] = [up(0.15), 0.16 * (height - clearance)];
  const z: Range = [heightAt(line, 0) - 0.05, up(top)];
  return together(
    {
      paint: [hull(body)],
      dark: [
        slab(along([-0.46, 0.46]), between, [clearance + 0.01, nose - 0.05]),
        slab([long / 2 - 0.05, long / 2 + 0.012], 0.4 * width, [nose - lamp, nose - 0.04]),
      ],
    },
    cabin({ foot: along(foot), roof: along(roof), z, half: [half - 0.07, 0.82 * half], windows, blindBack }, width / 2),
    lamps(body, 1, 0.24 * width, [nose - lamp, nose + 0.005]),
    lamps(body, -1, 0.22 * width, [tail - 1.1 * lamp, tail + 0.005]),
    bumper(body, 1, [clearance, skirt]),
    bumper(body, -1, [clearance, skirt]),
    eachPiece(extras?.() ?? {}, (piece) =>
      piece.scale(long, 2 * half + 0.06, height - clearance).translate(0, 0, clearance),
    ),
  );
}

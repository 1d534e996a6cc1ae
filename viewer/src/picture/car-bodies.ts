// The bodies of rigid-body cars. They are drawn in the unit box of shapes.ts, from the underside to the roof, and
// each is cut to its own model's wheels.

import { Box3, type BufferGeometry, MathUtils, Matrix4, Mesh } from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import type { CarModel, CarShape } from "../engine.ts";
import { assemble, type Model, type Parts } from "./models.ts";
import { block, pair, profile, type Range, slab } from "./shapes.ts";

export interface CarBody extends Model {
  reversingLights: BufferGeometry;
}

/** Heights here run from 0 at the underside to 1 at the roof. */
interface Style {
  /** The top of the lower body, from the tail to the nose. */
  waist: Range[];
  /** Where the windows start and end, at the waist and at the roof. */
  cabin: { foot: Range; roof: Range; top: number };
  pillars: number[];
  /** The height of the lights. */
  lights: number;
  extras?: () => Partial<Parts>;
}

// prettier-ignore
const styles: Record<Exclude<CarShape, "rover">, Style> = {
  hatchback: {
    waist: [[-0.495, 0.5], [-0.47, 0.62], [0.24, 0.6], [0.46, 0.5], [0.495, 0.38]],
    cabin: { foot: [-0.465, 0.25], roof: [-0.37, 0.08], top: 1 },
    pillars: [-0.33, -0.09],
    lights: 0.36,
  },
  saloon: {
    waist: [[-0.495, 0.48], [-0.47, 0.6], [0.2, 0.6], [0.46, 0.5], [0.495, 0.38]],
    cabin: { foot: [-0.34, 0.21], roof: [-0.22, 0.06], top: 1 },
    pillars: [-0.07],
    lights: 0.34,
  },
  van: {
    waist: [[-0.495, 0.54], [0.35, 0.54], [0.47, 0.42], [0.495, 0.32]],
    cabin: { foot: [0, 0.36], roof: [0, 0.25], top: 1 },
    pillars: [],
    lights: 0.26,
    extras: () => ({
      paint: [slab([-0.495, 0.1], 0.96, [0.53, 1])],
      glass: pair([-0.498, -0.49], [0.02, 0.36], [0.62, 0.88]),
    }),
  },
  offroader: {
    waist: [[-0.495, 0.52], [0.19, 0.52], [0.48, 0.48], [0.495, 0.42]],
    cabin: { foot: [-0.485, 0.19], roof: [-0.47, 0.12], top: 0.93 },
    pillars: [-0.455, -0.26, -0.06],
    lights: 0.29,
    extras: () => ({
      dark: [
        ...pair([-0.44, 0.06], [0.34, 0.37], [0.975, 1]),
        ...[-0.42, -0.19, 0.04].map((x) => slab([x - 0.008, x + 0.008], 0.72, [0.93, 0.985])),
        slab([0.49, 0.499], 0.44, [0.2, 0.4]),
      ],
    }),
  },
};

function heightAt(line: Range[], x: number): number {
  const [from, to] = [line.findLast(([at]) => at <= x), line.find(([at]) => at > x)];
  return from && to ? MathUtils.mapLinear(x, from[0], to[0], from[1], to[1]) : ((from ?? to)?.[1] ?? 0);
}

/** The underside from the nose to the tail, with an arch over each wheel. */
function sill(model: CarModel, waist: Range[]): Range[] {
  const radius = 1.2 * model.tyreRadius;
  const arches = model.axles.flatMap(({ ahead }) =>
    Array.from({ length: 13 }, (_, i): Range => {
      const angle = (Math.PI * (i - 1)) / 10;
      const x = (ahead + model.massAhead + radius * Math.cos(MathUtils.clamp(angle, 0, Math.PI))) / model.length;
      const z = (model.tyreRadius + radius * Math.sin(angle) - model.clearance) / (model.height - model.clearance);
      return [x, i % 12 === 0 ? 0 : MathUtils.clamp(z, 0, heightAt(waist, x) - 0.04)];
    }),
  );
  return [[0.495, 0], ...arches.filter(([x]) => Math.abs(x) < 0.49), [-0.495, 0]];
}

function roadCar(model: CarModel, { waist, cabin, pillars, lights, extras }: Style): Parts {
  const { foot, roof, top } = cabin;
  const [belt, eaves] = [heightAt(waist, 0) - 0.02, top - 0.05];
  const betweenWheels = (Math.min(...model.axles.map(({ track }) => track)) - 2 * model.tyreWidth) / model.width;
  const more = extras?.() ?? {};
  return {
    paint: [
      profile(0.96, ...waist, ...sill(model, waist)),
      profile(0.86, [roof[0] - 0.01, eaves], [roof[1] + 0.01, eaves], [roof[1] - 0.02, top], [roof[0] + 0.02, top]),
      ...pillars.map((x) => slab([x - 0.014, x + 0.014], 0.86, [belt, eaves])),
      ...(more.paint ?? []),
    ],
    glass: [profile(0.85, [foot[0], belt], [foot[1], belt], [roof[1], eaves], [roof[0], eaves]), ...(more.glass ?? [])],
    dark: [
      slab([-0.47, 0.47], Math.max(0.1, betweenWheels), [0.01, lights + 0.06]),
      slab([-0.5, -0.46], 0.97, [0, 0.16]),
      slab([0.46, 0.5], 0.97, [0, 0.16]),
      ...(more.dark ?? []),
    ],
    headlight: pair([0.47, 0.498], [0.26, 0.45], [lights - 0.03, lights + 0.07]),
    tailLight: pair([-0.498, -0.47], [0.3, 0.485], [lights, lights + 0.12]),
  };
}

/** A flat deck, on which any tilt shows, with a cab and a solar panel. */
function rover(model: CarModel): Parts {
  const legs = Math.min(...model.axles.map(({ track }) => legOffset(model, track / 2)));
  const width = MathUtils.clamp((2 * legs - 0.2) / model.width, 0.4, 0.96);
  const side = width / 2;
  return {
    paint: [
      profile(width, [-0.42, 0], [0.4, 0], [0.495, 0.2], [0.495, 0.42], [-0.495, 0.42], [-0.495, 0.2]),
      slab([0.07, 0.35], 0.84 * width, [0.92, 1]),
      slab([0.07, 0.13], 0.84 * width, [0.48, 0.92]),
    ],
    white: [slab([-0.5, 0.5], width + 0.03, [0.42, 0.49])],
    glass: [profile(0.82 * width, [0.1, 0.49], [0.46, 0.49], [0.34, 0.92], [0.1, 0.92])],
    steel: [slab([-0.26, -0.18], 0.2, [0.49, 0.66]), slab([-0.47, 0.03], 0.94 * width, [0.66, 0.68])],
    solar: [-0.46, -0.297, -0.134].flatMap((x) => pair([x, x + 0.153], [0.008, 0.9 * side], [0.68, 0.695])),
    headlight: pair([0.48, 0.498], [0.5 * side, 0.9 * side], [0.25, 0.37]),
    tailLight: pair([-0.498, -0.48], [0.62 * side, 0.95 * side], [0.25, 0.37]),
  };
}

/** How far to the side a strut stands: just inside its wheel. */
export const legOffset = ({ tyreWidth, tyreRadius }: CarModel, wheel: number) =>
  wheel - Math.sign(wheel) * (tyreWidth / 2 + 0.3 * tyreRadius);

/** In metres, in the car's own axes. */
export function buildCarBody(model: CarModel): CarBody {
  const parts = model.shape === "rover" ? rover(model) : roadCar(model, styles[model.shape]);
  // A reversing light sits inside each tail light.
  const reversing = parts.tailLight.map((light) => {
    const { min, max } = new Box3().setFromObject(new Mesh(light));
    const across: Range = min.y > 0 ? [min.y - 0.09, min.y] : [max.y, max.y + 0.09];
    return block([-0.498, -0.48], across, [min.z, max.z]);
  });
  const reversingLights = mergeGeometries(reversing);
  const body = { ...assemble({ ...parts, steel: [...(parts.steel ?? []), ...reversing] }), reversingLights };
  const fit = new Matrix4()
    .makeScale(model.length, model.width, model.height - model.clearance)
    .setPosition(-model.massAhead, 0, model.clearance - model.massHeight);
  for (const part of Object.values(body)) part.applyMatrix4(fit);
  return body;
}

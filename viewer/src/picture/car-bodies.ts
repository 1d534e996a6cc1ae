// The bodies of rigid-body cars, each cut to its own model's wheels.

import { type BufferGeometry, MathUtils } from "three";
import type { CarModel } from "../engine.ts";
import { assemble, eachPiece, type Parts } from "./parts.ts";
import { roadCar } from "./road-cars.ts";
import { pair, profile, slab } from "./shapes.ts";

/** The paint takes each car's own colour. The lights are drawn over the trim while they are lit. */
export type CarBody = Record<"paint" | "trim" | "brakeLights" | "reversingLights" | "hazardLights", BufferGeometry>;

/** A flat deck, on which any tilt shows, with a cab and a solar panel. It is drawn in a unit box. */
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
    indicator: pair([-0.498, -0.48], [0.4 * side, 0.62 * side], [0.25, 0.37]),
  };
}

/** How far to the side a strut stands: just inside its wheel. */
export const legOffset = ({ tyreWidth, tyreRadius }: CarModel, wheel: number) =>
  wheel - Math.sign(wheel) * (tyreWidth / 2 + 0.3 * tyreRadius);

/** In metres, in the car's own axes. */
export function buildCarBody(model: CarModel): CarBody {
  const { shape, length, width, height, clearance, massAhead, massHeight, tyreRadius: radius } = model;
  const axles = model.axles.map(({ ahead }) => ahead + massAhead);
  const between = Math.max(0.1 * width, Math.min(...model.axles.map(({ track }) => track)) - 2 * model.tyreWidth);
  const parts =
    shape === "rover"
      ? eachPiece(rover(model), (piece) => piece.scale(length, width, height - clearance).translate(0, 0, clearance))
      : roadCar(shape, { length, width, height, clearance, axles, radius, between });
  // These cars show no turns, so the rear indicators serve as reversing lights.
  const reversing = parts.indicator?.filter((piece) => piece.getAttribute("position").getX(0) < 0);
  const { paint, ...trim } = eachPiece(parts, (piece) => piece.translate(-massAhead, 0, -massHeight));
  return {
    paint: assemble({ paint }),
    trim: assemble(trim),
    brakeLights: assemble({ tailLight: parts.tailLight }),
    reversingLights: assemble({ indicator: reversing }),
    hazardLights: assemble({ indicator: parts.indicator }),
  };
}

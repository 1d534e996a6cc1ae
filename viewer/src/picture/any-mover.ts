// Vehicles, walkers and rigid-body cars in one form, for the tools that treat them alike.

import { Euler, Matrix4 } from "three";
import type { Body, Kind, Site, Walker } from "../engine.ts";
import { type Circle, findVehicle, findWalker, forEachVehicle, forEachWalker } from "../movers.ts";
import type { Moment } from "../playback.ts";
import { findCar } from "../rigid-motion.ts";
import type { Selection } from "../view-state.ts";

/** Its position is the middle of its base. */
export interface Mover extends Omit<Body, "serial" | "type" | "braking" | "indicator"> {
  kind: Exclude<Selection["kind"], "junction">;
  id: number;
  model: Kind | "pedestrian";
  length: number;
  width: number;
  height: number;
}

const person = { model: "pedestrian", length: 0.44, width: 0.44, height: 1.75 } as const;
const [scratch, shift, turn] = [new Matrix4(), new Matrix4(), new Euler(0, 0, 0, "ZYX")];

function ofVehicle(site: Site, { serial, type, x, y, z, heading, slope, speed }: Body): Mover | undefined {
  const own = site.types[type];
  if (!own) return undefined;
  const { length, width, height } = own;
  return {
    kind: "vehicle",
    id: serial,
    model: own.model ?? own.kind,
    length,
    width,
    height,
    x,
    y,
    z,
    heading,
    slope,
    speed,
  };
}

function ofWalker({ serial, x, y, z, heading, speed }: Walker): Mover {
  const { model, length, width, height } = person;
  return { kind: "walker", id: serial, model, length, width, height, x, y, z, heading, slope: 0, speed };
}

const modelOf = (site: Site, car: number) => site.carModels?.[site.cars?.[car]?.model ?? -1];

function axesOfCar(site: Site, moment: Moment, car: number, matrix: Matrix4): Matrix4 | undefined {
  const model = modelOf(site, car);
  return model && findCar(moment, car, matrix)?.multiply(shift.makeTranslation(-model.massAhead, 0, -model.massHeight));
}

function ofCar(site: Site, moment: Moment, id: number): Mover | undefined {
  const [own, axes] = [modelOf(site, id), axesOfCar(site, moment, id, scratch)?.elements];
  if (!own || !axes) return undefined;
  const { length, width, height } = own;
  const [x, y, z, heading] = [axes[12], axes[13], axes[14], Math.atan2(axes[1], axes[0])];
  const [model, speed] = [own.shape === "van" ? "van" : "car", moment.to.cars?.[id]?.speed ?? 0] as const;
  return { kind: "car", id, model, length, width, height, x, y, z, heading, slope: 0, speed };
}

export function findMover(site: Site, moment: Moment, { kind, id }: Selection): Mover | undefined {
  const body = kind === "vehicle" ? findVehicle(moment, site.types, id) : undefined;
  const walker = kind === "walker" ? findWalker(moment, id) : undefined;
  if (body) return ofVehicle(site, body);
  if (walker) return ofWalker(walker);
  return kind === "car" ? ofCar(site, moment, id) : undefined;
}

/** With `near`, most of those outside that circle are skipped. */
export function eachMover(site: Site, moment: Moment, visit: (mover: Mover) => void, near?: Circle): void {
  const offer = (mover?: Mover) => {
    if (mover && (!near || (mover.x - near.x) ** 2 + (mover.y - near.y) ** 2 <= near.radius ** 2)) visit(mover);
  };
  forEachVehicle(
    moment,
    site.types,
    (body) => {
      offer(ofVehicle(site, body));
    },
    near,
  );
  forEachWalker(
    moment,
    (walker) => {
      offer(ofWalker(walker));
    },
    near,
  );
  for (let car = 0; car < (site.cars?.length ?? 0); car++) offer(ofCar(site, moment, car));
}

/** Writes to `matrix` what takes a mover's own axes to the site's: x ahead, y to its left and z up. */
export function axesOf(mover: Mover, site: Site, moment: Moment, matrix: Matrix4): Matrix4 {
  if (mover.kind === "car") return axesOfCar(site, moment, mover.id, matrix) ?? matrix;
  matrix.makeRotationFromEuler(turn.set(0, -Math.atan(mover.slope), mover.heading));
  return matrix.setPosition(mover.x, mover.y, mover.z);
}

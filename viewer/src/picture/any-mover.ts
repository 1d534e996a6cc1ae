// Vehicles, walkers and rigid-body cars in one form, for the tools that treat them alike.

import { Euler, Matrix4 } from "three";
import type { Body, Car, Kind, Site, Walker } from "../engine.ts";
import { guestWithSerial, isGuest, isVehicle, modelOf } from "../guests.ts";
import { type Circle, findVehicle, findWalker, forEachVehicle, forEachWalker } from "../movers.ts";
import type { Moment } from "../playback.ts";
import { carsIn, endsOf, placeCar } from "../rigid-motion.ts";
import type { Selection } from "../view-state.ts";

/** Its position is the middle of its base. */
export interface Mover extends Omit<Body, "serial" | "type" | "braking" | "indicator"> {
  kind: Exclude<Selection["kind"], "junction">;
  id: number;
  /** Its index, if it is a rigid body. A vehicle that has become one keeps its kind and id. */
  car?: number;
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

/** The size and kind of a rigid-body car, and where in it the centre of mass is. */
function buildOf(site: Site, car: Car, index: number) {
  const own = modelOf(site, car, index);
  if (own) return { ...own, model: own.shape === "van" ? "van" : "car" } as const;
  if (!isGuest(car)) return undefined;
  const type = site.types[car.type ?? -1];
  return type && { ...type, model: type.model ?? type.kind, massAhead: 0, massHeight: car.massHeight };
}

function axesOfCar(site: Site, moment: Moment, index: number, matrix: Matrix4): Matrix4 | undefined {
  const ends = endsOf(moment, index);
  const build = ends && buildOf(site, ends[0], index);
  return (
    build && placeCar(ends, moment, matrix).multiply(shift.makeTranslation(-build.massAhead, 0, -build.massHeight))
  );
}

function ofCar(site: Site, moment: Moment, car: number): Mover | undefined {
  const [, now] = endsOf(moment, car) ?? [];
  const [build, axes] = [now && buildOf(site, now, car), axesOfCar(site, moment, car, scratch)?.elements];
  if (!now || !build || !axes) return undefined;
  const { model, length, width, height } = build;
  const [x, y, z, heading] = [axes[12], axes[13], axes[14], Math.atan2(axes[1], axes[0])];
  const [kind, id] = isGuest(now) && isVehicle(now) ? (["vehicle", now.serial] as const) : (["car", car] as const);
  return { kind, id, car, model, length, width, height, x, y, z, heading, slope: 0, speed: now.speed };
}

/** Visits every rigid-body car. */
export function eachCar(site: Site, moment: Moment, visit: (mover: Mover) => void): void {
  for (const car of carsIn(moment)) {
    const mover = ofCar(site, moment, car);
    if (mover) visit(mover);
  }
}

export function findMover(site: Site, moment: Moment, { kind, id }: Selection): Mover | undefined {
  const body = kind === "vehicle" ? findVehicle(moment, site.types, id) : undefined;
  const walker = kind === "walker" ? findWalker(moment, id) : undefined;
  if (body) return ofVehicle(site, body);
  if (walker) return ofWalker(walker);
  if (kind !== "vehicle") return kind === "car" ? ofCar(site, moment, id) : undefined;
  const rigid = guestWithSerial(moment.to, id) ?? guestWithSerial(moment.from, id);
  const mover = rigid && ofCar(site, moment, rigid.index);
  return mover?.kind === kind && mover.id === id ? mover : undefined;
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
  eachCar(site, moment, offer);
}

/** Writes to `matrix` what takes a mover's own axes to the site's: x ahead, y to its left and z up. */
export function axesOf(mover: Mover, site: Site, moment: Moment, matrix: Matrix4): Matrix4 {
  if (mover.car !== undefined) return axesOfCar(site, moment, mover.car, matrix) ?? matrix;
  matrix.makeRotationFromEuler(turn.set(0, -Math.atan(mover.slope), mover.heading));
  return matrix.setPosition(mover.x, mover.y, mover.z);
}

import {
  type BufferGeometry,
  Color,
  ConeGeometry,
  Euler,
  Group,
  MathUtils,
  Matrix4,
  MeshBasicMaterial,
  Vector3,
} from "three";
import type { Car, CarModel, Site } from "../engine.ts";
import { isGuest, modelIndexOf } from "../guests.ts";
import type { Moment } from "../playback.ts";
import { angleBetween, carsIn, endsOf, placeCar } from "../rigid-motion.ts";
import type { ViewState } from "../view-state.ts";
import { seated } from "./agent-layer.ts";
import { lookBits, trimMaterial } from "./agent-material.ts";
import { Batch } from "./batch.ts";
import { buildCarBody, legOffset } from "./car-bodies.ts";
import { isBlinking } from "./blinking.ts";
import { buildGlows, type LampPlaces, lampPlacesOf } from "./glows.ts";
import { Instances, newCopy } from "./instances.ts";
import { litMaterial } from "./materials.ts";
import { carPaints } from "./palettes.ts";
import { buildRod, buildWheel, stretch } from "./running-gear.ts";
import { speedScale } from "./speed-scale.ts";
import type { Sight } from "./stage.ts";

const paints = carPaints.map((paint) => new Color(paint));
export const paintOf = (car: number) => paints[car % paints.length] ?? new Color();
export const lightColours = { brake: 0xff2a1c, reversing: 0xffffff, hazard: 0xffa51e };
/** A car that is further off than this many of its lengths is too small to find, and gets a pin. */
const pinnedFrom = 50;
/** Beams are flat, so they float this far up to clear rough ground. */
const beamHeight = 0.4;
const [iron, chrome] = [new Color(0x33373d), new Color(0xdfe4ea)];

const stops = speedScale.map(({ kmh, colour }) => ({ speed: kmh / 3.6, colour: new Color(colour) }));
const speedPaint = new Color();

function paintAt(speed: number): Color {
  stops.forEach(({ speed: end, colour }, i) => {
    const start = stops[i - 1]?.speed ?? -1;
    speedPaint.lerp(colour, MathUtils.clamp((speed - start) / (end - start), 0, 1));
  });
  return speedPaint;
}

function glow(color: number): MeshBasicMaterial {
  return new MeshBasicMaterial({ color, polygonOffset: true, polygonOffsetFactor: -1, polygonOffsetUnits: -2 });
}

/** The bodies of all cars of one model. */
class Bodies extends Group {
  readonly model: CarModel;
  /** In metres, in the car's own axes. */
  readonly lamps: LampPlaces;
  private readonly batches: Record<"paint" | "trim" | "brakeLights" | "reversingLights", Batch>;
  private readonly indicators: BufferGeometry;
  /** Few cars ever need them. */
  private hazardLights?: Batch;

  constructor(model: CarModel) {
    super();
    this.model = model;
    const body = buildCarBody(model);
    this.lamps = lampPlacesOf(body.trim);
    this.indicators = body.hazardLights;
    this.batches = {
      paint: new Batch(body.paint, litMaterial({ roughness: 0.32 }), true),
      trim: new Batch(body.trim, trimMaterial(), true),
      brakeLights: new Batch(body.brakeLights, glow(lightColours.brake)),
      reversingLights: new Batch(body.reversingLights, glow(lightColours.reversing)),
    };
    for (const [name, batch] of Object.entries(this.batches)) this.add(Object.assign(batch, { name }));
  }

  push(car: Car, matrix: Matrix4, paint: Color): void {
    this.batches.paint.push(matrix, paint);
    this.batches.trim.push(matrix);
    if (car.braking) this.batches.brakeLights.push(matrix);
    if (car.gear < 0) this.batches.reversingLights.push(matrix);
  }

  flash(matrix: Matrix4): void {
    this.hazardLights ??= Object.assign(new Batch(this.indicators, glow(lightColours.hazard)), {
      name: "hazardLights",
    });
    if (!this.hazardLights.parent) this.add(this.hazardLights);
    this.hazardLights.push(matrix);
  }

  flush(): void {
    this.hazardLights?.flush();
    for (const batch of Object.values(this.batches)) batch.flush();
  }
}

const [body, part] = [new Matrix4(), new Matrix4()];
const [hub, lastHub, foot, head, other] = [new Vector3(), new Vector3(), new Vector3(), new Vector3(), new Vector3()];
const copy = newCopy();
const turn = new Euler(0, 0, 0, "ZYX");

/** Rigid-body cars. All wheels are one draw call, all struts and axles another, and each model's bodies up to four. */
export class Cars extends Group {
  readonly wheels = new Batch(buildWheel(), litMaterial({ vertexColors: true }), true);
  readonly rods = new Batch(buildRod(), litMaterial({ roughness: 0.4 }), true);
  readonly pins = new Batch(
    new ConeGeometry(0.006, 0.018, 8).rotateX(-Math.PI / 2).translate(0, 0, 0.014),
    new MeshBasicMaterial({ fog: false }),
  );
  readonly glows = new Instances("glows", buildGlows);
  private readonly models = new Map<CarModel, Bodies>();
  private readonly site: Pick<Site, "carModels" | "cars">;
  private readonly state?: ViewState;

  constructor(site: Pick<Site, "carModels" | "cars">, state?: ViewState) {
    super();
    this.site = site;
    this.state = state;
    this.wheels.userData.staysSolid = this.rods.userData.staysSolid = true;
    this.add(this.wheels, this.rods, this.pins, this.glows);
  }

  show(moment: Moment, eye = new Vector3(), sight?: Sight): void {
    const { state } = this;
    const hidden = state && seated({ state }, "car");
    for (const index of carsIn(moment)) {
      const ends = endsOf(moment, index);
      const bodies = ends && this.bodiesOf(ends[0], index);
      if (!bodies) continue;
      const [car] = ends;
      const paint = state?.overlays.speed.value ? paintAt(Math.abs(car.speed)) : paintOf(index);
      placeCar(ends, moment, body);
      if (index !== hidden) bodies.push(car, body, paint);
      if (index !== hidden && isGuest(car) && car.hazard && isBlinking(car.number, moment.time)) bodies.flash(body);
      if ((sight?.darkness ?? 0) > 0.05) this.pushGlows(car, bodies);
      this.pushWheels(ends, bodies.model, moment);
      const distance = other.setFromMatrixPosition(body).distanceTo(eye);
      const isTraffic = isGuest(car) && car.serial !== 0;
      if (isTraffic || distance < pinnedFrom * bodies.model.length) continue;
      this.pins.push(part.makeScale(distance, distance, distance).setPosition(other), paint);
    }
    for (const batch of [this.wheels, this.rods, this.pins, this.glows, ...this.models.values()]) batch.flush();
  }

  /** A model is built when its first car is seen. A guest that looks like a vehicle is drawn with the traffic. */
  private bodiesOf(car: Car, index: number): Bodies | undefined {
    const model = this.site.carModels?.[modelIndexOf(this.site, car, index) ?? -1];
    if (!model) return undefined;
    const bodies = this.models.get(model) ?? new Bodies(model);
    if (!bodies.parent) this.add(bodies);
    this.models.set(model, bodies);
    return bodies;
  }

  private pushGlows({ braking }: Car, { model, lamps }: Bodies): void {
    const { length, width, height, massAhead, massHeight } = model;
    // A glow can pitch with a car, but not roll.
    if (body.elements[10] < 0.8) return;
    const { x, y, z } = foot.set(-massAhead, 0, beamHeight - massHeight).applyMatrix4(body);
    const ahead = other.setFromMatrixColumn(body, 0);
    Object.assign(copy, { x, y, z, length, width, height, heading: Math.atan2(ahead.y, ahead.x), a: ahead.z });
    copy.b = (lamps.head + massHeight - beamHeight) / height;
    copy.c = (lamps.tail + massHeight - beamHeight) / height;
    copy.speed = lamps.aside / width;
    copy.look = braking ? lookBits.braking : 0;
    this.glows.push(copy);
  }

  private pushWheels([before, after]: [Car, Car], model: CarModel, { from, to, share }: Moment): void {
    before.wheels.forEach((wheel, i) => {
      const later = after.wheels[i] ?? wheel;
      hub.fromArray(wheel.centre).lerp(other.fromArray(later.centre), share);
      turn.y = angleBetween(wheel, later, to.time - from.time, share);
      turn.z = MathUtils.lerp(wheel.steer, later.steer, share);
      part.makeRotationFromEuler(turn).scale(other.set(model.tyreRadius, model.tyreWidth, model.tyreRadius));
      this.wheels.push(part.setPosition(hub).premultiply(body));
      if (model.strutRise !== undefined) this.pushStrut(model, model.strutRise);
      else if (i % 2 === 1) this.pushRod(lastHub, hub, 0.14 * model.tyreRadius, iron);
      lastHub.copy(hub);
    });
  }

  /** A sleeve on an arm from the body, and a rod that slides out of it to the hub. */
  private pushStrut(model: CarModel, rise: number): void {
    const thickness = 0.11 * model.tyreRadius;
    const highestHub = model.tyreRadius + rise - model.massHeight;
    const arm = MathUtils.lerp(model.clearance, model.height, 0.25) - model.massHeight;
    foot.copy(hub).setY(legOffset(model, hub.y));
    head.copy(foot).setZ(Math.max(arm, highestHub) + 0.6 * model.tyreRadius);
    this.pushRod(foot, hub, 1.4 * thickness, iron);
    this.pushRod(foot, head, thickness, chrome);
    this.pushRod(
      other.copy(foot).setZ(Math.min(arm, highestHub) - thickness),
      head.setZ(head.z + thickness),
      1.9 * thickness,
      iron,
    );
    this.pushRod(foot.setZ(arm), other.copy(foot).setY(0), 1.5 * thickness, iron);
  }

  private pushRod(from: Vector3, to: Vector3, radius: number, colour: Color): void {
    this.rods.push(stretch(from, to, radius, part).premultiply(body), colour);
  }
}

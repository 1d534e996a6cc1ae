import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { type InstancedMesh, Matrix4, Vector3 } from "three";
import { requestFor } from "../src/drive/valet.ts";
import type { Body, CarModel, Engine, Frame, Guest, Site } from "../src/engine.ts";
import { carAt, seatOf } from "../src/guests.ts";
import { lookBits } from "../src/picture/agent-material.ts";
import { findMover } from "../src/picture/any-mover.ts";
import { Cars } from "../src/picture/cars.ts";
import { type Copy, fields, Instances } from "../src/picture/instances.ts";
import { Vehicles } from "../src/picture/vehicles.ts";
import { type Moment, momentOf } from "../src/playback.ts";
import { decodeFrame } from "../src/protocol.ts";
import { findCar } from "../src/rigid-motion.ts";
import { enginesHeard, ownEngine } from "../src/ui/soundscape.ts";
import { ViewState } from "../src/view-state.ts";

const size = { length: 4, width: 2, height: 1.5 };
const build = { clearance: 0.2, massHeight: 0.5, massAhead: 0, tyreRadius: 0.3, tyreWidth: 0.2 };
const axles = [1, -1.5].map((ahead) => ({ ahead, track: 1.7 }));
const model: CarModel = { name: "saloon", shape: "saloon", limitRpm: 6000, topSpeed: 50, ...size, ...build, axles };
const types = (["car", "bike", "motorcycle"] as const).map((kind) => ({ kind, ...size }));
const basics = { name: "", step: 1, clockStart: 0, lowest: 0, heightUnit: 1, signalGroups: [] };
const site: Site = { ...basics, types, carModels: [model] };
const controls = { speed: 1, demand: 1, paused: false, finished: false, waiting: 0, arrived: 0, removed: 0 };
const empty: Frame = { time: 0, ...controls, bodies: [], aspects: [] };
const dials = { speed: 0, rpm: 900, gear: 1, braking: false, levelling: false, autopilot: false, laps: 0, resets: 0 };

function guest(x: number, more: Partial<Guest>): Guest {
  const identity = { index: 0, number: 1, serial: 0, massHeight: 0.5, hazard: false };
  return {
    position: [x, 0, 0.5],
    rotation: [0, 0, 0, 1],
    velocity: [0, 0, 0],
    wheels: [],
    ...dials,
    ...identity,
    ...more,
  };
}
const wreck = (x: number, more: Partial<Guest> = {}) => guest(x, { type: 0, serial: 41, ...more });
const pose = { y: 0, z: 0, heading: 0, slope: 0, speed: 0, braking: false };
const vehicle = (x: number, more: Partial<Body> = {}): Body => ({ serial: 41, type: 0, x, ...pose, ...more });

/** Half way through a second. */
function between(from: Partial<Frame>, to: Partial<Frame>): Moment {
  return { from: { ...empty, ...from }, to: { ...empty, ...to, time: 1 }, share: 0.5, time: 0.5 };
}

/** Every vehicle that is drawn at a moment, and where the middle of its roof is. */
function drawnAt(moment: Moment): { name: string; look: number; roof: number[] }[] {
  const ignore = () => undefined;
  const layer = new Vehicles({ engine: {} as Engine, state: new ViewState(), site, redraw: ignore, awaiting: ignore });
  layer.show(moment, new Vector3(30, 40, 5));
  layer.updateMatrixWorld();
  const lists = [...layer.children, ...layer.rigid.children].filter((child) => child instanceof Instances);
  return lists.flatMap(({ name, shown, values, matrixWorld }) =>
    Array.from({ length: shown }, (_, i) => {
      const copy = Object.fromEntries(fields.map((field, n) => [field, values[i * fields.length + n]])) as Copy;
      const roof = new Vector3(copy.x, copy.y, copy.z + copy.height).applyMatrix4(matrixWorld);
      return { name, look: copy.look, roof: roof.toArray().map((value) => Math.round(1000 * value) / 1000 + 0) };
    }),
  );
}

describe("guests", () => {
  it("are decoded with their seats, after the site's cars and props", () => {
    const data = new DataView(new ArrayBuffer(36 + 16 + (20 + 36 + 16) + (20 + 36) + 4 + 8));
    const put16 = (at: number, ...values: number[]) => {
      for (const [i, value] of values.entries()) data.setUint16(at + 2 * i, value, true);
    };
    put16(48, 2);
    put16(52, 3, 0, 0xffff, 550, 7, 1);
    data.setFloat32(72, 12.5, true);
    put16(72 + 28, 3200);
    data.setUint8(72 + 35, 1);
    put16(72 + 36, 1300);
    put16(124, 4, 0xffff, 2, 600, 8, 0, 41, 0, 1);
    put16(180, 1, 0, 9, 0, 3);
    data.setInt8(190, -127);
    data.setInt8(191, 127);
    const frame = decodeFrame(data.buffer, site);
    assert.deepEqual(
      frame.guests?.map((each) => [
        each.index,
        each.model,
        each.type,
        each.massHeight,
        each.number,
        each.serial,
        each.hazard,
      ]),
      [
        [3, 0, undefined, 0.55, 65543, 0, false],
        [4, undefined, 2, 0.6, 8, 41, true],
      ],
    );
    const car = carAt(frame, 3);
    assert.deepEqual([car?.position[0], car?.rpm, car?.wheels[0]?.centre[0]], [12.5, 3200, 1.3]);
    assert.deepEqual(seatOf(frame, 9), { driver: 9, car: 3, steer: -1, throttle: 1 });
    assert.deepEqual([seatOf(frame, undefined), carAt(frame, 0)], [undefined, undefined]);
    assert.equal(decodeFrame(data.buffer.slice(0, 48), site).guests, undefined);
  });

  it("are joined by number, so that none flies to where another has taken its index", () => {
    const xOf = (moment: Moment, index: number) => findCar(moment, index, new Matrix4())?.elements[12];
    const [first, second] = [guest(0, { model: 0 }), guest(100, { model: 0, index: 1, number: 2 })];
    const later = [guest(110, { model: 0, index: 1, number: 2 }), guest(500, { model: 0, number: 3 })];
    const moment = between({ guests: [first, second] }, { guests: later });
    assert.deepEqual([xOf(moment, 0), xOf(moment, 1)], [undefined, 105]);
  });

  it("with a model are drawn as cars, each in its own paint", () => {
    const guests = [0, 1].map((index) => guest(10 * index, { model: 0, index, number: index }));
    const cars = new Cars(site);
    cars.show(momentOf({ ...empty, guests: [...guests, wreck(50, { index: 2, number: 2 })] }));
    const { count, instanceColor } = cars.getObjectByName("paint")?.children[0] as InstancedMesh;
    assert.equal(count, 2);
    assert.notDeepEqual(instanceColor?.array.slice(0, 3), instanceColor?.array.slice(3, 6));
  });

  it("keep a vehicle's looks and its selection, and are drawn once while it turns rigid and rejoins", () => {
    const frames: Partial<Frame>[] = [0, 2, 4, 6, 8].map((x) =>
      x === 4 || x === 6 ? { guests: [wreck(x)] } : { bodies: [vehicle(x)] },
    );
    const moments = frames.slice(1).map((to, i) => between(frames[i] ?? {}, to));
    const [usual] = drawnAt(momentOf({ ...empty, bodies: [vehicle(0)] }));
    assert.deepEqual(
      moments.map(drawnAt),
      [1, 3, 5, 7].map((x) => [{ ...usual, roof: [x, 0, 1.5] }]),
    );
    assert.deepEqual(
      moments.map((moment) => findMover(site, moment, { kind: "vehicle", id: 41 })?.x),
      [1, 3, 5, 7],
    );
  });

  it("roll with their bodies, and flash on both sides", () => {
    const guests = [wreck(0, { rotation: [Math.SQRT1_2, 0, 0, Math.SQRT1_2], hazard: true })];
    const film = [0, 0.2, 0.4, 0.6].flatMap((time) => drawnAt(momentOf({ ...empty, time, guests })));
    assert.deepEqual(film[0]?.roof, [0, -1, 0.5]);
    const both = lookBits.left + lookBits.right;
    assert.deepEqual(new Set(film.map(({ look }) => look & both)), new Set([0, both]));
  });

  it("can be taken over, like vehicles, but not riders, nor a car that somebody drives", () => {
    const bodies = [0, 1, 2].map((type) => vehicle(0, { serial: type + 1, type }));
    const guests = [wreck(0), guest(9, { model: 0, index: 1, number: 2 })];
    const frame = { ...empty, bodies, guests, seats: [{ driver: 5, car: 1, steer: 0, throttle: 0 }] };
    assert.deepEqual(
      [1, 2, 3, 41, 99].map((id) => requestFor(site, frame, { kind: "vehicle", id })),
      [{ command: "drive", vehicle: 1 }, undefined, undefined, { command: "drive", car: 0 }, undefined],
    );
    assert.equal(requestFor(site, frame, { kind: "car", id: 1 }), undefined);
    assert.equal(requestFor(site, frame, { kind: "walker", id: 1 }), undefined);
    assert.equal(requestFor({ ...site, readOnly: true }, frame, { kind: "vehicle", id: 1 }), undefined);
  });

  it("are heard, and the driver's own apart from the rest, by its rpm", () => {
    const frame = { ...empty, guests: [guest(0, { rpm: 4500 }), guest(9, { index: 1, rpm: 1500 })] };
    const others = enginesHeard(site, frame, { x: 0, y: 0, z: 0, heading: 0 }, 0);
    assert.deepEqual([ownEngine(frame, 0)?.pitch, others.map(({ pitch }) => pitch)], [150, [50]]);
    assert.equal(ownEngine(frame, undefined), undefined);
  });
});

import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { Matrix4, PerspectiveCamera, Quaternion, Vector3 } from "three";
import type { Body, Car, CarModel, Frame, Site, Triple, Walker } from "../src/engine.ts";
import { Director } from "../src/picture/director.ts";
import { Land } from "../src/picture/land.ts";
import { pick } from "../src/picture/picking.ts";
import { blend, eyeOf, flatten, type Stance, stanceOf, turnBetween } from "../src/picture/stance.ts";
import { momentOf } from "../src/playback.ts";
import { type Selection, ViewState } from "../src/view-state.ts";

const sizes = { length: 4, width: 2, height: 1.5 };
const model: CarModel = {
  shape: "saloon",
  ...sizes,
  clearance: 0.2,
  massHeight: 0.5,
  massAhead: 0,
  name: "car",
  limitRpm: 6000,
  topSpeed: 50,
  tyreRadius: 0.3,
  tyreWidth: 0.2,
  axles: [],
};
const site: Site = {
  name: "",
  step: 1,
  clockStart: 0,
  lowest: 0,
  heightUnit: 1,
  signalGroups: [],
  types: [
    { kind: "car", ...sizes },
    { kind: "bus", length: 12, width: 2.5, height: 3.2 },
  ],
  junctions: [{ name: "", centre: [0, 0, 0], radius: 10, hasSignal: false }],
  carModels: [model],
  cars: [{ name: "", model: 0, hasCourse: false }],
};

const body = (serial: number, x: number, y: number, more: Partial<Body> = {}): Body => ({
  serial,
  type: 0,
  x,
  y,
  z: 0,
  heading: 0,
  slope: 0,
  speed: 0,
  braking: false,
  ...more,
});
const walker = (serial: number, x: number, y: number): Walker => ({
  serial,
  x,
  y,
  z: 0,
  heading: 0,
  speed: 0,
  waiting: false,
});
function car(position: Triple, turn = new Quaternion()): Car {
  const dials = { speed: 0, rpm: 0, gear: 1, braking: false, levelling: false, autopilot: false, laps: 0, resets: 0 };
  return { position, rotation: [turn.x, turn.y, turn.z, turn.w], velocity: [0, 0, 0], wheels: [], ...dials };
}
const controls = { speed: 1, demand: 1, paused: false, finished: false, waiting: 0, arrived: 0, removed: 0 };
const at = (time: number, bodies: Body[], more: Partial<Frame> = {}) =>
  momentOf({ time, ...controls, bodies, aspects: [], ...more });
const vehicle = (id: number): Selection => ({ kind: "vehicle", id });

function assertNear(actual: number, expected: number, tolerance = 1e-4): void {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not ${expected}`);
}

function cameraAt(eye: Triple, target: Triple): PerspectiveCamera {
  const camera = new PerspectiveCamera(38, 1.6, 1, 1000);
  camera.up.set(0, 0, 1);
  camera.position.set(...eye);
  camera.lookAt(...target);
  camera.updateMatrixWorld();
  return camera;
}

/** A director, and a camera that only notes what it is told. */
function directed(where = site) {
  const state = new ViewState();
  const stance: Stance = { target: new Vector3(), bearing: 0, elevation: 1, distance: 1 };
  const seen: { mounting?: Matrix4; glides: number } = { glides: 0 };
  const ignore = () => undefined;
  const director = new Director(
    {
      target: stance.target,
      frame: (centre, _, angles) => Object.assign(stance, angles).target.copy(centre),
      carry: (shift, turn) => Object.assign(stance, { bearing: stance.bearing + turn }).target.add(shift),
      mount: (matrix) => (seen.mounting = matrix),
      closeUp: ignore,
      lookDown: ignore,
      letGo: ignore,
      setOff: () => seen.glides++,
      land: new Land(),
    },
    state,
  );
  const aim = (...frame: Parameters<typeof at>) => {
    director.aim(where, at(...frame));
  };
  return { state, stance, seen, aim, eye: () => new Vector3().setFromMatrixPosition(seen.mounting ?? new Matrix4()) };
}

describe("cameras", () => {
  it("glides from one stance to another the short way round", () => {
    const from = stanceOf(new Vector3(-10, 1, 5), new Vector3());
    const to = stanceOf(new Vector3(-60, -4, 20), new Vector3(-20, 0, 0));
    assertNear(eyeOf(blend(from, to, 0)).distanceTo(new Vector3(-10, 1, 5)), 0);
    assertNear(eyeOf(blend(from, to, 1)).distanceTo(new Vector3(-60, -4, 20)), 0);
    assertNear(turnBetween(blend(from, to, 0.5).bearing, Math.PI), 0);
  });

  it("shows a roof over its foot from the top, at the scale that the ground had", () => {
    const camera = cameraAt([0, -1e-6, 50], [0, 0, 0]);
    const foot = new Vector3(10, 5, 0).project(camera);
    flatten(camera, 50, 100);
    const roof = new Vector3(10, 5, 80).project(camera);
    assertNear(Math.hypot(roof.x - foot.x, roof.y - foot.y), 0);
    assert.ok(Math.abs(roof.z) < 1);
  });

  it("waits for an agent, follows the one nearest the middle, and lets go when it leaves", () => {
    const { state, stance, aim } = directed();
    state.camera.value = "follow";
    aim(0, []);
    aim(1, [body(1, 50, 0), body(2, 9, 0)], { walkers: [walker(3, 1, 0)] });
    assert.deepEqual(state.selection.value, vehicle(2));
    aim(2, [body(1, 0, 0), body(2, 19, 0)]);
    assertNear(stance.target.x, 19);
    aim(3, [body(1, 0, 0)]);
    assert.deepEqual([state.camera.value, state.selection.value], ["orbit", undefined]);
    assertNear(stance.target.x, 19);
  });

  it("swings behind a turning agent at a pace that does not depend on the rate of pictures", () => {
    const turnAfter = (seconds: number, pictures: number) => {
      const { state, stance, aim } = directed();
      state.camera.value = "follow";
      aim(0, [body(1, 0, 0, { heading: 3 })]);
      const start = stance.bearing;
      assertNear(turnBetween(3 + Math.PI, start), 0, 0.2);
      for (let i = 1; i <= pictures; i++) aim((seconds * i) / pictures, [body(1, 0, 0, { heading: 4 - 2 * Math.PI })]);
      return stance.bearing - start;
    };
    assertNear(turnAfter(0.5, 30), turnAfter(0.5, 2));
    assertNear(turnAfter(0.5, 2), 0.5, 0.2);
    assertNear(turnAfter(10, 5), 1);
  });

  it("seats a driver away from the kerb, and higher in a bus", () => {
    const eyeIn = (type: number, drivingSide: "left" | "right") => {
      const { state, aim, eye } = directed({ ...site, drivingSide });
      state.camera.value = "seat";
      aim(0, [body(1, 0, 0, { type })]);
      return eye();
    };
    assertNear(eyeIn(0, "right").y, 0.4);
    assertNear(eyeIn(0, "left").y, -0.4);
    assertNear(eyeIn(0, "right").z, 1.25, 0.1);
    assertNear(eyeIn(1, "right").z, 2.25, 0.1);
  });

  it("looks ahead from the seat, rolls with a rigid car, and gets out when nothing is selected", () => {
    const { state, seen, aim } = directed();
    state.camera.value = "seat";
    aim(0, [], { cars: [car([0, 0, 0.5], new Quaternion().setFromAxisAngle(new Vector3(1, 0, 0), 0.3))] });
    const axis = (column: number) => new Vector3().setFromMatrixColumn(seen.mounting ?? new Matrix4(), column);
    assertNear(-axis(2).x, 1, 0.01);
    assertNear(axis(0).z, -Math.sin(0.3));
    state.selection.value = undefined;
    assert.deepEqual([state.camera.value, seen.mounting], ["follow", undefined]);
  });
});

describe("a driver's camera", () => {
  it("glides behind the car and after a reset, and is handed back near where the drive ends", () => {
    const { state, stance, seen, aim, eye } = directed();
    state.selection.value = vehicle(1);
    state.driving.value = 0;
    for (const x of [0, 1, 2]) aim(x, [], { cars: [car([x, 0, 0.5])] });
    assert.deepEqual([state.camera.value, state.selection.value, seen.glides], ["follow", undefined, 1]);
    assertNear(eye().x, -6, 1);
    aim(3, [], { cars: [{ ...car([50, 0, 0.5]), resets: 1 }] });
    assert.equal(seen.glides, 2);
    state.driving.value = undefined;
    assert.deepEqual([state.camera.value, seen.mounting, stance.target.x], ["orbit", undefined, 50]);
  });

  it("goes along with the car from the top", () => {
    const { state, stance, aim } = directed();
    state.driving.value = 0;
    aim(0, [], { cars: [car([5, 0, 0.5])] });
    state.camera.value = "top";
    aim(1, [], { cars: [car([25, 0, 0.5])] });
    assertNear(stance.target.x, 25);
  });

  it("looks over a bus that queues behind, but not over one alongside", () => {
    const heightWithBusAt = (y: number) => {
      const { state, aim, eye } = directed();
      state.driving.value = 0;
      aim(0, [body(1, -10, y, { type: 1 })], { cars: [car([0, 0, 0.5])] });
      return eye().z;
    };
    assert.ok(heightWithBusAt(0) > 5 && heightWithBusAt(3.5) < 4);
  });
});

describe("picking", () => {
  const bodies = [
    body(1, 0, 0),
    body(2, 20, -4, { type: 1 }),
    body(3, 20, 0),
    body(4, -20, 0, { heading: Math.PI / 2 }),
  ];
  const moment = at(0, bodies, { walkers: [walker(1, 0, -1.6)], cars: [car([0, 20, 0.5])] });
  const under = (camera: PerspectiveCamera, point: Triple, reach = 0.02, ignored?: Selection) => {
    const { x, y } = new Vector3(...point).project(camera);
    return pick(site, moment, camera, { x, y, reach }, ignored);
  };

  for (const isFlat of [false, true]) {
    it(`finds each kind of thing, ${isFlat ? "without" : "with"} perspective`, () => {
      const camera = cameraAt([0, -1, 80], [0, 0, 0]);
      if (isFlat) flatten(camera, 80, 100);
      assert.deepEqual(under(camera, [0, -0.9, 1.5]), vehicle(1));
      assert.deepEqual(under(camera, [0, -1.6, 1]), { kind: "walker", id: 1 });
      assert.deepEqual(under(camera, [1.5, 20, 1]), { kind: "car", id: 0 });
      assert.deepEqual(under(camera, [6, 6, 0]), { kind: "junction", id: 0 });
      assert.deepEqual(under(camera, [-20, 1.8, 1], 1e-6), vehicle(4));
      assert.equal(under(camera, [-21.8, 0, 1], 1e-6), undefined);
      assert.deepEqual(under(camera, [-21.8, 0, 1]), vehicle(4));
      assert.equal(under(camera, [-23, 0, 1]), undefined);
    });
  }

  it("takes the body in front, but neither the one that it sits in nor one behind the camera", () => {
    const camera = cameraAt([20, -20, 1], [20, 0, 1]);
    assert.deepEqual(under(camera, [20, 0, 1]), vehicle(2));
    assert.deepEqual(under(camera, [20, 0, 1], 0.02, vehicle(2)), vehicle(3));
    assert.equal(under(cameraAt([20, 5, 1], [20, 30, 1]), [20, 30, 1]), undefined);
  });
});

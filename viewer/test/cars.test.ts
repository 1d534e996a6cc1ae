import assert from "node:assert/strict";
import { describe, it } from "node:test";
import {
  Box3,
  BufferGeometry,
  Float32BufferAttribute,
  InstancedMesh,
  Matrix4,
  Mesh,
  type Object3D,
  Vector3,
} from "three";
import type { Car, CarModel, Frame, Wheel } from "../src/engine.ts";
import { buildCarBody } from "../src/picture/car-bodies.ts";
import { Cars } from "../src/picture/cars.ts";
import { Land } from "../src/picture/land.ts";
import { Props } from "../src/picture/props.ts";
import type { Moment } from "../src/playback.ts";
import { angleBetween, findCar, tiltOf } from "../src/rigid-motion.ts";

const make = { name: "car", limitRpm: 6000, topSpeed: 50 };
const sizes = { ...make, length: 4, width: 2, height: 1.5, clearance: 0.2, massHeight: 0.5, massAhead: 0.25 };
const axles = [1, -1.5].map((ahead) => ({ ahead, track: 1.7 }));
const model: CarModel = { shape: "saloon", ...sizes, tyreRadius: 0.3, tyreWidth: 0.2, axles };
const wheel: Wheel = { centre: [1, 0.85, -0.2], angle: 0, spin: 0, steer: 0, travel: 0, strut: 0 };
const dials = { speed: 0, rpm: 0, gear: 1, braking: false, levelling: false, autopilot: false, laps: 0, resets: 0 };
const car: Car = { position: [0, 0, 0], rotation: [0, 0, 0, 1], velocity: [0, 0, 0], wheels: [wheel], ...dials };
const controls = { speed: 1, demand: 1, paused: false, finished: false };
const empty: Frame = { time: 0, ...controls, waiting: 0, arrived: 0, removed: 0, bodies: [], aspects: [] };
const fleet = (count: number, changes: Partial<CarModel> = {}) =>
  new Cars({
    carModels: [{ ...model, ...changes }],
    cars: Array.from({ length: count }, () => ({ name: "a", model: 0, hasCourse: false })),
  });

/** Half way through a second. */
function between(from: Partial<Frame>, to = from): Moment {
  return { from: { ...empty, ...from }, to: { ...empty, ...to, time: 1 }, share: 0.5, time: 0.5 };
}

/** Where each copy in a batch puts a point, to the millimetre. */
function placesOf(batch: Object3D | undefined, x = 0, y = 0, z = 0): number[][] {
  const mesh = batch?.children[0];
  assert.ok(mesh instanceof InstancedMesh);
  return Array.from({ length: mesh.count }, (_, i) => {
    const matrix = new Matrix4();
    mesh.getMatrixAt(i, matrix);
    return rounded(new Vector3(x, y, z).applyMatrix4(matrix));
  });
}
const rounded = (point: Vector3) => point.toArray().map((value) => Math.round(1000 * value) / 1000 + 0);

describe("rigid-body cars", () => {
  for (const shape of ["hatchback", "saloon", "van", "offroader", "rover"] as const) {
    it(`draws a ${shape} at its model's size, about its centre of mass`, () => {
      const { paint, trim } = buildCarBody({ ...model, shape });
      const { min, max } = new Box3().setFromObject(new Mesh(paint).add(new Mesh(trim)));
      assert.deepEqual(
        [min, max].map((corner) => rounded(corner.clone().setY(0))),
        [
          [-2.25, 0, -0.3],
          [1.75, 0, 1],
        ],
      );
      assert.ok(max.y <= 1 && max.y > 0.4 && Math.abs(min.y + max.y) < 1e-6);
    });
  }

  it("steers, spins and moves a wheel between frames", () => {
    const cars = fleet(1);
    const later: Wheel = { ...wheel, centre: [1, 0.85, 0], angle: Math.PI, spin: 6, steer: Math.PI };
    cars.show(between({ cars: [car] }, { cars: [{ ...car, wheels: [later] }] }));
    assert.deepEqual(placesOf(cars.wheels), [[1, 0.85, -0.1]]);
    // Its top has rolled to its front, which is turned to the car's left.
    assert.deepEqual(placesOf(cars.wheels, 0, 0, 1), [[1, 1.15, -0.1]]);
  });

  it("counts a wheel's whole turns between frames by its spin", () => {
    for (const spin of [80, -80]) {
      const angle = (spin + 100 * Math.PI) % (2 * Math.PI);
      assert.ok(Math.abs(angleBetween({ ...wheel, spin }, { ...wheel, spin, angle }, 1, 0.25) - spin / 4) < 1e-9);
    }
  });

  it("follows a jump, turns the short way, and does not fly to where it is reset", () => {
    const landed: Car = {
      ...car,
      position: [10, 0, 0],
      velocity: [10, 0, -4],
      rotation: [0, 0, -Math.SQRT1_2, -Math.SQRT1_2],
    };
    const noseOf = (to: Car) =>
      rounded(
        new Vector3(1, 0, 0).applyMatrix4(
          findCar(between({ cars: [{ ...car, velocity: [10, 0, 4] }] }, { cars: [to] }), 0) ?? new Matrix4(),
        ),
      );
    assert.deepEqual(noseOf(landed), [5.707, 0.707, 1]);
    assert.deepEqual(noseOf({ ...landed, resets: 1 }), [1, 0, 0]);
    assert.equal(tiltOf(landed), 0);
    assert.ok(Math.abs(tiltOf({ ...car, rotation: [Math.sin(0.1), 0, 0, Math.cos(0.1)] }) - 0.2) < 1e-9);
  });

  it("lights the right lamps, and draws 300 cars in seven calls", () => {
    const cars = fleet(300);
    const wheels = [wheel, wheel, wheel, wheel];
    cars.show(
      between({
        cars: Array.from({ length: 300 }, (_, i) => ({ ...car, wheels, braking: i < 7, gear: i < 3 ? -1 : 1 })),
      }),
    );
    assert.deepEqual(
      ["paint", "brakeLights", "reversingLights"].map((name) => placesOf(cars.getObjectByName(name)).length),
      [300, 7, 3],
    );
    assert.equal(cars.getObjectsByProperty("isInstancedMesh", true).length, 7);
  });

  it("puts a pin over a car only from afar", () => {
    const cars = fleet(1);
    cars.show(between({ cars: [car] }), new Vector3(20, 0, 5));
    assert.deepEqual(placesOf(cars.pins), []);
    cars.show(between({ cars: [car] }), new Vector3(500, 0, 200));
    assert.deepEqual(placesOf(cars.pins), [[0, 0, 0]]);
  });

  it("draws a strut down to its wheel", () => {
    const cars = fleet(1, { shape: "rover", strutRise: 0.5 });
    cars.show(between({ cars: [{ ...car, wheels: [{ ...wheel, centre: [1, 0.85, -1.7] }] }] }));
    const tops = placesOf(cars.rods, 0, 1, 0);
    assert.ok(placesOf(cars.rods).some(([, , z], i) => z === -1.7 && (tops[i]?.[2] ?? 0) > 0));
  });
});

describe("loose props", () => {
  it("are drawn at their size, and a spring runs between its anchors", () => {
    const props = new Props({
      propShapes: [[0, 0, 0, 1000, 0, 0, 0, 0, 1000, 0xff0000]],
      props: [{ shape: 0, size: [1, 1, 2] }],
      springs: [{ from: { car: 0, point: [-2, 0, 0] }, to: { prop: 0, point: [0, 0, 1] } }],
    });
    props.show(between({ cars: [car], props: [{ position: [-6, 0, 0], rotation: [1, 0, 0, 0] }] }));
    assert.deepEqual(placesOf(props.shapes[0], 0, 0, 1), [[-6, 0, -2]]);
    assert.deepEqual([placesOf(props.coils), placesOf(props.coils, 0, 1, 0)], [[[-2, 0, 0]], [[-6, 0, -1]]]);
  });
});

describe("the land", () => {
  it("has the height of its triangles, or of the water over them", () => {
    const points = new Float32BufferAttribute([0, 0, 0, 4, 0, 8, 0, 2, 0, 4, 2, 4], 3);
    const tile = Object.assign(new Mesh(new BufferGeometry().setAttribute("position", points)), {
      userData: { columns: 2 },
    });
    const land = new Land([tile], 0.5);
    const heights = [
      [3, 0.5],
      [1, 1.5],
      [0, 0],
      [9, 9],
    ].map(([x, y]) => land.heightAt(new Vector3(x, y)));
    assert.deepEqual(heights, [5, 1, 0.5, 0.5]);
  });
});

import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { Box3, type BufferAttribute, type Object3D, PerspectiveCamera, Vector3 } from "three";
import type { Body, Engine, Frame, Site, VehicleType, Walker } from "../src/engine.ts";
import { countVehicles, findVehicle, forEachVehicle } from "../src/movers.ts";
import { lookBits } from "../src/picture/agent-material.ts";
import { type Copy, fields, Instances } from "../src/picture/instances.ts";
import { buildModel, designNames } from "../src/picture/models.ts";
import { buildFarPerson, buildPerson } from "../src/picture/person.ts";
import type { Sight, Stage } from "../src/picture/stage.ts";
import { Vehicles } from "../src/picture/vehicles.ts";
import { Walkers } from "../src/picture/walkers.ts";
import { type Moment, momentOf, Playback } from "../src/playback.ts";
import { decodeFrame } from "../src/protocol.ts";
import { ViewState } from "../src/view-state.ts";

const types: VehicleType[] = [{ kind: "car", length: 4.5, width: 1.8, height: 1.5 }];
const site: Site = { name: "", step: 1, clockStart: 0, lowest: 0, heightUnit: 1, types, signalGroups: [] };
const controls = { time: 0, speed: 1, demand: 1, paused: false, finished: false };
const empty: Frame = { ...controls, waiting: 0, arrived: 0, removed: 0, bodies: [], aspects: [] };
const parked: Body = { serial: 0, type: 0, x: 0, y: 0, z: 0, heading: 0, slope: 0, speed: 0, braking: false };
const standing: Walker = { serial: 0, x: 0, y: 0, z: 0, heading: 0, speed: 0, waiting: true };
const origin = new Vector3();

function stageWith(query = ""): Stage {
  const state = new ViewState(new URLSearchParams(query));
  return { engine: {} as Engine, state, site, redraw: () => undefined, awaiting: () => undefined };
}

/** Every copy that a layer draws, in the site's own axes. */
function copiesIn(layer: Object3D): (Copy & { name: string })[] {
  const lists = layer.children.filter((child) => child instanceof Instances);
  return lists.flatMap(({ name, shown, values }) =>
    Array.from({ length: shown }, (_, i) => {
      const copy = Object.fromEntries(fields.map((field, n) => [field, values[i * fields.length + n]])) as Copy;
      return { ...copy, x: copy.x + layer.position.x, y: copy.y + layer.position.y, name };
    }),
  );
}

/** The one copy in each of 240 pictures at 60 Hz, from frames a second apart. */
function film(layer: Vehicles | Walkers, frameAt: (time: number) => Partial<Frame>): Copy[] {
  const playback = new Playback();
  return Array.from({ length: 360 }, (_, picture) => {
    const time = picture / 60;
    if (picture % 60 === 0) playback.add({ ...empty, time, ...frameAt(time) }, time);
    layer.show(playback.momentAt(time) ?? momentOf(empty), origin);
    return copiesIn(layer);
  })
    .slice(120)
    .flat();
}

/** From the origin, eastwards. */
function sightEast(darkness = 0): Sight {
  const camera = new PerspectiveCamera(40, 1.6, 1, 10_000);
  camera.up.set(0, 0, 1);
  camera.lookAt(1, 0, 0);
  return { camera, target: new Vector3(1, 0, 0), heightInPixels: 1000, darkness };
}

describe("frames", () => {
  it("give a vehicle's lamps, both in columns and as an object", () => {
    const data = new DataView(new ArrayBuffer(56));
    data.setUint32(32, 1, true);
    data.setUint32(36, 77 + (1 << 24) + (2 << 25), true);
    const frame = decodeFrame(data.buffer, site);
    assert.equal(countVehicles(frame), 1);
    assert.deepEqual(frame.bodies, [{ ...parked, serial: 77, braking: true, indicator: 2, bend: 0 }]);
    assert.deepEqual(findVehicle(momentOf(frame), types, 77), frame.bodies[0]);
  });

  it("are joined by serial, whoever has come, gone or changed places", () => {
    const crowd = (first: number, x: number) =>
      Array.from({ length: 5000 }, (_, i) => ({ ...parked, serial: 64 * (first + i), x, y: first + i }));
    const [from, to] = [
      { ...empty, bodies: crowd(0, 0).reverse() },
      { ...empty, time: 1, bodies: crowd(1000, 2) },
    ];
    const moment: Moment = { from, to, share: 0.5, time: 0.5 };
    const all: number[][] = [];
    forEachVehicle(moment, types, ({ serial, x, y }) => all.push([serial, x, y]));
    assert.deepEqual(
      all,
      crowd(1000, 1)
        .slice(0, 4000)
        .map(({ serial, x, y }) => [serial, x, y]),
    );
    assert.deepEqual([findVehicle(moment, types, 0), findVehicle(moment, types, 64 * 5500)], [undefined, undefined]);
    const near: number[] = [];
    forEachVehicle(moment, types, ({ y }) => near.push(y), { x: 1, y: 2000, radius: 5 });
    assert.ok(near.includes(1995) && near.includes(2005) && near.length < 20);
  });
});

describe("vehicles", () => {
  for (const design of designNames) {
    it(`the model ${design} exactly fills the unit box`, () => {
      const { min, max } = new Box3().setFromBufferAttribute(buildModel(design).attributes.position as BufferAttribute);
      assert.ok(min.distanceTo({ x: -0.5, y: -0.5, z: 0 }) < 1e-6 && max.distanceTo({ x: 0.5, y: 0.5, z: 1 }) < 1e-6);
    });
  }

  it("have the size of their type, and vary in body and paint", () => {
    const layer = new Vehicles(stageWith());
    const bodies = Array.from({ length: 300 }, (_, serial) => ({ ...parked, serial, x: 50_000.25 }));
    layer.show(momentOf({ ...empty, bodies }), new Vector3(50_010, 0, 0));
    const copies = copiesIn(layer);
    const sizes = new Set(
      copies.map(({ x, length, width, height }) => [x, length, width, height].map((n) => n.toFixed(3)).join()),
    );
    assert.deepEqual([copies.length, ...sizes], [300, "50000.250,4.500,1.800,1.500"]);
    assert.equal(new Set(copies.map(({ name }) => name)).size, 4);
    assert.equal(new Set(copies.map(({ look }) => look % lookBits.outfit)).size, 13);
  });

  it("roll their wheels by the distance driven, and steer into a bend", () => {
    const [radius, speed] = [20, 5];
    const copies = film(new Vehicles(stageWith()), (time) => {
      const heading = (speed * time) / radius;
      // The rear axle is on the circle.
      const [cos, sin, ahead] = [Math.cos(heading), Math.sin(heading), 0.26 * 4.5];
      return { bodies: [{ ...parked, speed, heading, x: radius * sin + ahead * cos, y: ahead * sin - radius * cos }] };
    });
    assert.equal(copies.length, 240);
    for (const { heading, b: rolled, c: steer } of copies.slice(60)) {
      assert.ok(Math.abs(rolled - radius * heading) < 0.1, `${rolled} m at ${heading}`);
      assert.ok(Math.abs(steer - Math.atan((0.56 * 4.5) / radius)) < 0.01, String(steer));
    }
  });

  it("light their brake lights, and blink on the side that the engine says", () => {
    const lampsOf = (changes: Partial<Body>) => {
      const copies = film(new Vehicles(stageWith()), () => ({ bodies: [{ ...parked, ...changes }] }));
      return [...new Set(copies.map(({ look }) => look % lookBits.paint))].sort();
    };
    const { braking, left, right } = lookBits;
    assert.deepEqual([lampsOf({}), lampsOf({ braking: true })], [[0], [braking]]);
    assert.deepEqual(
      [1, 2, 3].map((indicator) => lampsOf({ indicator })),
      [
        [0, left],
        [0, right],
        [0, left + right],
      ],
    );
  });

  it("are simpler from afar, left out when unseen, and glow only at night", () => {
    const layer = new Vehicles(stageWith());
    const bodies = [30, 600, 3000, -200].map((x) => ({ ...parked, serial: x + 200, x }));
    const drawn = (darkness: number) => {
      layer.show(momentOf({ ...empty, bodies }), origin, sightEast(darkness));
      return copiesIn(layer)
        .map(({ name, x }) => (x === 30 && name !== "glows" ? "near" : `${name} ${x}`))
        .sort();
    };
    assert.deepEqual(drawn(0), ["farCar 600", "near", "speck 3000"]);
    assert.deepEqual(drawn(1), ["farCar 600", "glows 30", "glows 600", "near", "speck 3000"]);
  });

  it("leave out the one that the camera sits in", () => {
    const stage = stageWith("camera=seat");
    stage.state.selection.value = { kind: "vehicle", id: 1 };
    const layer = new Vehicles(stage);
    layer.show(momentOf({ ...empty, bodies: [parked, { ...parked, serial: 1, x: 9 }] }), origin);
    assert.deepEqual(
      copiesIn(layer).map(({ x }) => x),
      [0],
    );
  });
});

describe("walkers", () => {
  it("stand within the engine's disc", () => {
    for (const person of [buildPerson(), buildFarPerson()]) {
      const positions = person.getAttribute("position");
      for (let i = 0; i < positions.count; i++) {
        const reach = Math.hypot(positions.getX(i), positions.getY(i));
        assert.ok(reach <= 0.22, `${reach} at a height of ${positions.getZ(i)}`);
      }
    }
  });

  for (const speed of [0.5, 1.3, 2]) {
    it(`stride at ${speed} m/s with one foot always at rest on the ground`, () => {
      const copies = film(new Walkers(stageWith()), (time) => ({ walkers: [{ ...standing, speed, x: speed * time }] }));
      const slides = copies.flatMap((now, i) => {
        const before = copies[i - 1];
        if (!before || before.a * now.a <= 0) return [];
        const planted = now.a > 0 ? "c" : "b";
        return [Math.abs(now.x + now[planted] - before.x - before[planted])];
      });
      assert.ok(slides.length > 200 && Math.max(...slides) < 1e-4);
      assert.ok(Math.max(...copies.map(({ b, c }) => b - c)) > 0.35);
    });
  }

  it("stand still with their feet together when they wait", () => {
    const copies = film(new Walkers(stageWith()), () => ({ walkers: [standing] }));
    assert.ok(copies.length === 240 && copies.every(({ a, b, c }) => a === 0 && b === 0 && c === 0));
  });

  it("are drawn between their two frames, all 10,000 in one list", () => {
    const crowd = (x: number) => Array.from({ length: 10_000 }, (_, serial) => ({ ...standing, serial, x, y: serial }));
    const [from, to] = [
      { ...empty, walkers: crowd(0).reverse() },
      { ...empty, time: 1, walkers: crowd(2) },
    ];
    const layer = new Walkers(stageWith());
    layer.show({ from, to, share: 0.25, time: 0.25 }, origin);
    const copies = copiesIn(layer);
    assert.equal(copies.length, 10_000);
    assert.ok(copies.every(({ name, x, y }, i) => name === "person" && x === 0.5 && y === i));
  });
});

// What the shaders make of vehicles and people. The page is handed frames, so that one thing changes at a time.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, describe, it } from "node:test";
import type { Body, Frame, Walker } from "../src/engine.ts";
import { Program, scratchFolder } from "./program.ts";
import { launchBrowser, Tab } from "./tab.ts";

const file = join(scratchFolder(), "site.toml");
writeFileSync(
  file,
  `format = 1
  run.clock_start = 43200
  road = [{ id = "street", from = [-100, 0], to = [100, 0], lanes = 4 }]
  mix.both = { car = 1, bike = 1 }
  flow = [{ id = "late", route = ["street"], type = "both", begin = 5000, per_hour = 100 }]`,
);
const viewport = { width: 320, height: 200 };
const program = new Program([file, "--no-open"]);
const browser = await launchBrowser();
const tab = await Tab.open(browser, await program.url(), viewport, "&quality=low&off=lightmap,shadows");
after(async () => {
  for (const open of [tab, browser, program]) await open[Symbol.asyncDispose]();
});
await tab.page.evaluate(() => {
  crossway.engine.send({ command: "pause" });
});
const { time: start } = await tab.frame(({ paused }) => paused);

const typeOf = (kind: string) => tab.site.types.findIndex((type) => type.kind === kind);
const still = { x: 0, y: 0, z: 0, heading: 0, speed: 0 };
const car: Body = { ...still, serial: 1, type: typeOf("car"), slope: 0, braking: false };
const person: Walker = { ...still, serial: 1, waiting: false };
let ticks = 0;

/** The picture of the last of some frames. They are all but at one instant, so that the light stays the same. */
async function pictureOf(...movers: (Body | Walker | undefined)[]): Promise<Uint32Array> {
  const controls = { speed: 1, demand: 1, paused: true, finished: false, waiting: 0, arrived: 0, removed: 0 };
  const frames = [undefined, ...movers].map((mover): Frame => {
    const bodies = mover && "type" in mover ? [mover] : [];
    const walkers = mover && "waiting" in mover ? [mover] : [];
    return { ...controls, time: start + 1e-6 * ++ticks, aspects: [], bodies, walkers };
  });
  await tab.page.evaluate((all) => {
    for (const frame of all) crossway.onFrame(frame);
  }, frames);
  return tab.pixels();
}

const channels = (pixel = 0) => [pixel >> 16, (pixel >> 8) & 0xff, pixel & 0xff] as const;

/** The pixels of a picture that clearly differ from those of another. */
function changes(before: Uint32Array, now: Uint32Array) {
  return [...now.keys()].flatMap((i) => {
    const [old, [red, green, blue]] = [channels(before[i]), channels(now[i])];
    const differs = Math.hypot(red - old[0], green - old[1], blue - old[2]) > 25;
    return differs ? [{ column: i % viewport.width, row: Math.floor(i / viewport.width), red, green, blue }] : [];
  });
}

describe("the picture of vehicles and people", () => {
  it("shows brake lights in red, and each indicator on its own side", async () => {
    await tab.look([-9, 0, 1.7], [0, 0, 0.8]);
    const plain = await pictureOf(car);
    const braking = changes(plain, await pictureOf({ ...car, braking: true }));
    assert.ok(braking.filter(({ red, green }) => red > 200 && red > 2 * green).length > 20);
    for (const [indicator, side] of [
      [1, -1],
      [2, 1],
    ] as const) {
      // Vehicles blink in their own time, so the first that is lit now will do.
      let lit: ReturnType<typeof changes> = [];
      for (let serial = 1; serial < 12 && lit.length === 0; serial++) {
        lit = changes(await pictureOf({ ...car, serial }), await pictureOf({ ...car, serial, indicator }));
      }
      assert.ok(lit.length > 5 && lit.every(({ column }) => Math.sign(column - viewport.width / 2) === side));
    }
  });

  it("turns wheels and pedals, and moves legs, by the distance covered", async () => {
    await tab.look([0, -7, 1.7], [0, 0, 0.8]);
    for (const mover of [car, { ...car, type: typeOf("bike") }, { ...person, speed: 1.3 }]) {
      const moved = changes(await pictureOf(mover), await pictureOf({ ...mover, x: -0.6 }, mover));
      const low = moved.filter(({ row }) => row > viewport.height / 2);
      assert.ok(low.length > 30 && low.length > moved.length / 2, `${low.length} of ${moved.length} pixels`);
    }
  });

  it("colours by speed", async () => {
    const bare = await pictureOf();
    const overlay = (on: boolean) => tab.page.evaluate((value) => (crossway.state.overlays.speed.value = value), on);
    await overlay(true);
    const hues = [];
    for (const kmh of [0, 25, 60]) {
      const body = changes(bare, await pictureOf({ ...car, speed: kmh / 3.6 }));
      const strong = body.filter(({ red, green, blue }) => Math.max(red, green) > blue + 50);
      const ratio = strong.reduce((sum, { red, green }) => sum + (red - green) / (red + green), 0) / strong.length;
      hues.push(ratio > 0.3 ? "red" : ratio < -0.2 ? "green" : ratio > 0 ? "yellow" : "none");
    }
    await overlay(false);
    assert.deepEqual(hues, ["red", "yellow", "green"]);
  });

  it("lights the road ahead of a vehicle, at night only", async () => {
    await tab.look([4, -20, 20], [4, 0, 0]);
    const litAhead = async () =>
      changes(await pictureOf(), await pictureOf(car)).filter(({ column }) => column > viewport.width / 2).length;
    assert.equal(await litAhead(), 0);
    await tab.page.evaluate(() => {
      crossway.engine.send({ command: "timeOfDay", value: 0 });
    });
    await tab.page.waitForFunction(() => (crossway.state.notices.sun.value?.towards[2] ?? 1) < 0);
    assert.ok((await litAhead()) > 300);
    assert.deepEqual(tab.errors, []);
  });
});

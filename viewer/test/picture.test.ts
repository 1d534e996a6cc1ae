import assert from "node:assert/strict";
import { after, describe, it } from "node:test";
import { Vector3 } from "three";
import type { Triple } from "../src/engine.ts";
import type { ViewState } from "../src/view-state.ts";
import { Program, until } from "./program.ts";
import { launchBrowser, Tab } from "./tab.ts";
import { View } from "./view.ts";
import { car, faceColours, hall, writeYard } from "./yard.ts";

const browser = await launchBrowser();
after(() => browser.close());

const plus = (a: Triple, b: Triple, times = 1) => new Vector3(...a).addScaledVector(new Vector3(...b), times).toArray();
const strongest = (colour: Triple) => ["red", "green", "blue"][colour.indexOf(Math.max(...colour))];

/** The yard at rest, in a tab, for all the tests of a suite. */
async function openYard(withSkybox: boolean) {
  const program = new Program([writeYard(withSkybox), "--no-open"]);
  after(() => program[Symbol.asyncDispose]());
  const url = await program.url();
  const tab = await Tab.open(browser, url, { width: 400, height: 260 }, "&quality=low&off=lightmap");
  after(() => tab[Symbol.asyncDispose]());
  await tab.page.keyboard.press("Space");
  await tab.frame(({ paused }) => paused);

  return {
    tab,
    url,
    /** Gives the direction of the sun. */
    setHour: async (hour: number): Promise<Triple> => {
      await tab.page.evaluate(
        (value) => {
          crossway.engine.send({ command: "timeOfDay", value });
        },
        3600 * hour + 60,
      );
      return until(async () => {
        const sun = await tab.page.evaluate(() => crossway.state.notices.sun.value);
        return sun && Math.abs(sun.timeOfDay - 3600 * hour) < 600 ? sun.towards : undefined;
      });
    },
    /** With every effect on but these. */
    view: async (...off: (keyof ViewState["effects"])[]): Promise<View> => {
      await tab.page.evaluate((names: string[]) => {
        for (const [name, effect] of Object.entries(crossway.state.effects)) effect.value = !names.includes(name);
      }, off);
      return View.of(tab);
    },
  };
}

/** Where the shadow of a point falls on the ground. */
const shadowOf = (point: Triple, sun: Triple) => plus(point, sun, -point[2] / sun[2]);
const opposite = (point: Triple, middle: Triple) => plus(plus(middle, middle), point, -1);

/** `shaded` is darker with the effect than without, and `open` is not. */
function assertShades(on: View, off: View, shaded: Triple, open: Triple): void {
  const ratioAt = (point: Triple) => on.brightnessAt(point) / off.brightnessAt(point);
  assert.ok(ratioAt(shaded) < 0.85, `the shade keeps ${ratioAt(shaded)} of its brightness`);
  assert.ok(ratioAt(open) > 0.95, `the open ground keeps ${ratioAt(open)} of its brightness`);
}

describe("the light of our own sky", async () => {
  const { tab, url, setHour, view } = await openYard(false);

  it("casts a car's shadow away from the sun, morning and afternoon", async () => {
    await tab.look(plus(car, [0, -1, 22]), car);
    for (const hour of [7, 17]) {
      const shaded = shadowOf(plus(car, [0, 0, 1.1]), await setHour(hour));
      assertShades(await view("lightmap"), await view("lightmap", "shadows"), shaded, opposite(shaded, car));
    }
  });

  it("bakes a building's shadow, and the gloom at the foot of its walls", async () => {
    // From the east, so that the roof does not hide the foot of that wall.
    await tab.look(plus(hall, [12, 20, 70]), hall);
    const shaded = shadowOf(plus(hall, [0, 0, 10]), await setHour(16));
    const [baked, bare] = [await view("shadows"), await view("shadows", "lightmap")];
    assertShades(baked, bare, shaded, opposite(shaded, hall));

    // The shadow map takes over the shadow, but knows nothing of how much sky the ground can see.
    const mapped = await view("lightmap");
    assertShades(mapped, bare, shaded, opposite(shaded, hall));
    const gloomAt = (point: Triple) => baked.brightnessAt(point) / mapped.brightnessAt(point);
    const foot = plus(hall, [7, 0, 0]);
    assert.ok(gloomAt(foot) < Math.min(0.92, gloomAt(shaded)), `${gloomAt(foot)} and ${gloomAt(shaded)}`);
  });

  it("is blue by day, red towards the setting sun and dark at night", async () => {
    await tab.look([-20, 20, 3], [-60, 20, 0]);
    const skyAt = async (hour: number) => {
      await setHour(hour);
      return (await view("lightmap")).colourAt([-120, 20, 12]);
    };
    const [noon, sunset, night] = [await skyAt(12), await skyAt(18.5), await skyAt(23)];
    assert.deepEqual([noon, sunset, night].map(strongest), ["blue", "red", "blue"]);
    assert.ok(noon[2] > 220 && night[2] < 110);
  });

  it("has lamps that glow and light the street only at night, even after the context is lost", async () => {
    const file = Buffer.from(await (await fetch(`${url}scenery.glb`)).arrayBuffer());
    const { scenes } = JSON.parse(file.toString("utf8", 20, 20 + file.readUInt32LE(12))) as {
      scenes: { extras: { lamps: Triple[] } }[];
    };
    const lamp = scenes[0]?.extras.lamps.find(([x]) => Math.abs(x) < 50);
    assert.ok(lamp);
    const [pool, field]: [Triple, Triple] = [
      [lamp[0], Math.sign(lamp[1]) * 1.8, 0],
      [lamp[0], -24, 0],
    ];
    await tab.look([lamp[0] + 45, -10, 25], [lamp[0], -10, 0]);
    await setHour(12);
    const day = await view("lightmap");
    await setHour(23);
    const night = await view("lightmap");
    const kept = (point: Triple) => night.colourAt(point)[0] / day.colourAt(point)[0];
    assert.ok(kept(pool) > 0.8 && kept(field) < 0.5, `${kept(pool)} and ${kept(field)}`);
    assert.deepEqual([day.colourAt(pool), night.colourAt(pool)].map(strongest), ["blue", "red"]);
    assert.ok(night.brightnessAt(lamp) > Math.max(200, day.brightnessAt(lamp) + 30));
    assert.ok(night.brightnessAt(field) > 25, "the moon lights the rest");

    await tab.page.evaluate(async () => {
      const { renderer } = crossway.picture;
      const event = (name: string) =>
        new Promise((resolve) => {
          renderer.domElement.addEventListener(name, resolve);
        });
      const [lost, restored] = [event("webglcontextlost"), event("webglcontextrestored")];
      renderer.forceContextLoss();
      await lost;
      dispatchEvent(new Event("draw"));
      await new Promise((resolve) => setTimeout(resolve));
      renderer.forceContextRestore();
      await restored;
    });
    assert.equal((await view("lightmap")).gainsOver(night).length, 0);
    assert.deepEqual(tab.errors, []);
  });
});

describe("the light of a skybox", async () => {
  const { tab, setHour, view } = await openYard(true);
  const sides = { east: [1, 0, 0], west: [-1, 0, 0], north: [0, 1, 0], south: [0, -1, 0] } satisfies Record<
    string,
    Triple
  >;
  await setHour(12);

  it("shows each face on its own side, upright and not mirrored", async () => {
    const eye: Triple = [0, -40, 30];
    for (const [name, way] of Object.entries(sides)) {
      await tab.look(eye, plus(plus(eye, way, 40), [0, 0, -3]));
      const seen = await view("lightmap");
      const colourAt = (left: number) => seen.colourAt(plus(plus(eye, way, 40), [-way[1] * left, way[0] * left, 5]));
      assert.deepEqual(colourAt(-10).map(Math.round), faceColours[name as keyof typeof sides], name);
      assert.deepEqual(colourAt(10).map(Math.round), [255, 255, 255], name);
    }
  });

  it("lights each wall that the noon sun misses with the colour that it faces", async () => {
    for (const side of ["east", "west", "north"] as const) {
      const wall = plus(plus(hall, [0, 0, 6]), sides[side], 6);
      await tab.look(plus(plus(wall, sides[side], 25), [0, 0, 3]), wall);
      assert.equal(strongest((await view("lightmap", "reflection")).colourAt(wall)), strongest(faceColours[side]));
    }
  });

  it("shows in a car's paint and glass, and not in the matt ground", async () => {
    for (const side of ["west", "north"] as const) {
      await tab.look(plus(plus(car, sides[side], 9), [0, 0, 4]), car);
      const on = await view("lightmap");
      const gains = on.gainsOver(await view("lightmap", "reflection"));
      const corners = [0, 1, 2, 3, 4, 5, 6, 7].map((i) =>
        on.placeOf(plus(car, [i & 1 ? 2.5 : -2.5, i & 2 ? 1.1 : -1.1, i & 4 ? 1.6 : 0])),
      );
      const within = (value: number, axis: 0 | 1) =>
        corners.some((c) => c[axis] <= value) && corners.some((c) => c[axis] >= value);
      assert.ok(gains.every(({ column, row }) => within(column, 0) && within(row, 1)));
      const colour = new Vector3(...faceColours[side]).normalize();
      const mirrored = gains.filter(({ gain }) => gain.dot(colour) > Math.max(8, 0.8 * gain.length()));
      assert.ok(mirrored.length > 200, `${mirrored.length} pixels mirror the ${side}`);
    }
    assert.deepEqual(tab.errors, []);
  });
});

import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as turn } from "node:timers/promises";
import { Group, Mesh, Vector3 } from "three";
import { bakedLight } from "../src/picture/baked-light.ts";
import { lightmapLayers } from "../src/picture/lightmap.ts";
import type { Scenery } from "../src/picture/scenery.ts";
import type { Sight, Stage } from "../src/picture/stage.ts";
import type { Moment } from "../src/playback.ts";
import { ViewState } from "../src/view-state.ts";

/** Seen from straight above, with levels of 160 m and 640 m round the origin and one texel in each. */
function mapFile(): ArrayBuffer {
  const file = new ArrayBuffer(68);
  new Uint32Array(file).set([2, 1, 2]);
  new Float32Array(file).set([0, 1, 0, 0, 0, 1, -80, -80, 160, -320, -320, 640], 3);
  return file;
}

/** A site with one wall, and an engine that notes what is fetched. */
function open(query = "", edit?: Stage["edit"]) {
  const state = new ViewState(new URLSearchParams(query));
  const fetched: string[] = [];
  const awaited = new Set<Promise<unknown>>();
  const file = (path: string) => {
    fetched.push(path);
    return Promise.resolve(mapFile());
  };
  const awaiting = (work: Promise<unknown>) => {
    awaited.add(work);
    void work.then(() => awaited.delete(work));
  };
  const wall = Object.assign(new Mesh(), { castShadow: true });
  const stage = { state, site: {}, engine: { file }, awaiting, edit } as unknown as Stage;
  const [layer] = lightmapLayers(stage, { model: new Group().add(wall) } as Scenery);
  const draw = (east = 0, height = 30) => {
    layer?.show({} as Moment, new Vector3(east, 0, height), { target: new Vector3(east, 0, 0) } as Sight);
  };
  const moveSun = (timeOfDay: number) => {
    state.hear({ sun: { timeOfDay, towards: [0, 0, 1] } });
  };
  const finish = async (timeOfDay: number, sun: string | null) => {
    state.hear({ lightmap: { progress: 1, timeOfDay, ambient: "/light/a", sun } });
    await turn();
    draw();
  };
  moveSun(600);
  return { layer, state, fetched, awaited, wall, draw, moveSun, finish, [Symbol.dispose]: () => layer?.release?.() };
}

void test("the bake is asked for after the first picture, and waited for until its maps are here", async () => {
  using site = open();
  assert.deepEqual([...site.fetched], []);
  site.draw();
  await turn();
  assert.equal(site.awaited.size, 1);
  await site.finish(600, "/light/s");
  assert.deepEqual(site.fetched, ["/light/bake", "/light/a", "/light/s"]);
  assert.equal(site.awaited.size, 0);
});

void test("with the lightmap off, nothing is asked for until it is switched on", () => {
  using site = open("off=lightmap");
  site.draw();
  assert.deepEqual([site.fetched.length, site.awaited.size], [0, 0]);
  site.state.effects.lightmap.value = true;
  assert.deepEqual(site.fetched, ["/light/bake"]);
});

void test("a wall casts into the shadow map just when the baked sun cannot stand in", async () => {
  using site = open();
  const casts = (east?: number, height?: number) => {
    site.draw(east, height);
    return site.wall.castShadow;
  };
  assert.equal(casts(), true, "before the bake");
  await site.finish(600, "/light/s");
  assert.equal(casts(), false);
  assert.equal(casts(200), true, "close to a coarse level");
  assert.equal(casts(200, 300), false, "far above a coarse level");
  assert.equal(casts(900, 3000), true, "beyond the map");
  site.state.effects.lightmap.value = false;
  assert.equal(casts(), true, "switched off");
  assert.equal(bakedLight.ambient.used.value, 0);
  site.state.effects.lightmap.value = true;
  site.moveSun(1200);
  assert.equal(casts(), true, "after the sun has moved");
  await site.finish(1200, null);
  assert.equal(casts(), true, "at night");
  assert.equal(bakedLight.ambient.used.value, 2);
  assert.equal(site.awaited.size, 0);
});

void test("after an edit the shade stays, and a draft of the light is asked for once the edits pause", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const first = open();
  first.draw();
  await first.finish(600, "/light/s");
  const uses = () => [bakedLight.ambient.used.value, bakedLight.sun.used.value];

  const retimed = { hasSameScenery: true };
  first.layer?.release?.({ edit: retimed } as Stage);
  const second = open("", retimed);
  second.draw();
  assert.deepEqual(uses(), [2, 2]);
  t.mock.timers.tick(500);

  const rebuilt = { hasSameScenery: false };
  second.layer?.release?.({ edit: rebuilt } as Stage);
  using third = open("", rebuilt);
  third.draw();
  assert.deepEqual(uses(), [2, 0]);
  t.mock.timers.tick(5000);
  assert.deepEqual([second.fetched, third.fetched], [[], ["/light/draft"]]);
});

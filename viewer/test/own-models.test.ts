import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { BoxGeometry } from "three";
import { png } from "./png.ts";
import { Program, scratchFolder } from "./program.ts";
import { launchBrowser, placesOf, Tab } from "./tab.ts";

const [magenta, cyan] = [0xff00ff, 0x00ffff];
const viewport = { width: 320, height: 240 };

/** Two cubes of 1 m, unlit so that their colours are exact: a magenta one in front, at +z, and a cyan one behind. */
function writeModel(folder: string): void {
  const cube = new BoxGeometry().toNonIndexed().getAttribute("position").array;
  const unlit = { KHR_materials_unlit: {} };
  const gltf = {
    asset: { version: "2.0" },
    extensionsUsed: Object.keys(unlit),
    scenes: [{ nodes: [0, 1] }],
    nodes: [
      { mesh: 0, translation: [7, 7, 8] },
      { mesh: 1, translation: [7, 7, 7], scale: [-1, 1, 1] },
    ],
    meshes: [0, 1].map((material) => ({ primitives: [{ attributes: { POSITION: 0 }, material }] })),
    materials: [
      { pbrMetallicRoughness: { baseColorTexture: { index: 0 } }, extensions: unlit },
      { pbrMetallicRoughness: { baseColorFactor: [0, 1, 1, 1] }, extensions: unlit },
    ],
    textures: [{ source: 0 }],
    images: [{ uri: "front%20paint.png" }],
    accessors: [
      { bufferView: 0, componentType: 5126, count: 36, type: "VEC3", min: [-0.5, -0.5, -0.5], max: [0.5, 0.5, 0.5] },
    ],
    bufferViews: [{ buffer: 0, byteLength: cube.byteLength }],
    buffers: [{ uri: "cube.bin", byteLength: cube.byteLength }],
  };
  writeFileSync(join(folder, "cube.bin"), cube);
  writeFileSync(
    join(folder, "front paint.png"),
    png(1, 1, () => magenta),
  );
  writeFileSync(join(folder, "cubes.gltf"), JSON.stringify(gltf));
}

const scenario = `format = 1
[view]
street_trees = false
models = { bus = "cubes.gltf" }
[[junction]]
id = "centre"
arms = ["north", "east", "south", "west"]
[[vehicle]]
from = "west"
to = "east"
type = "bus"
[[building]]
model = "cubes.gltf"
position = [60, 60]
angle_deg = 90
scale = 4
`;

await test("the user's models stand in for a kind and a building, each the right way round and at the right size", async () => {
  const folder = scratchFolder();
  writeModel(folder);
  writeFileSync(join(folder, "site.toml"), scenario);
  await using program = new Program([join(folder, "site.toml"), "--no-open"]);
  await using browser = await launchBrowser();
  await using tab = await Tab.open(browser, await program.url(), viewport, "&quality=low&off=lightmap");

  /** Seen from above, with east to the right. */
  const checkFacesEast = async (x: number, y: number, aspect: number) => {
    await tab.look([x, y - 0.5, 60], [x, y, 0]);
    await tab.page.evaluate(() => crossway.settle());
    const pixels = await tab.pixels();
    const [front, back] = [magenta, cyan].map((colour) => placesOf(pixels, colour).map((i) => i % viewport.width));
    assert.ok(front?.length && back?.length, "both cubes show");
    const length = Math.max(...front) - Math.min(...back) + 1;
    assert.ok(Math.abs((Math.max(...front) + Math.min(...back)) / 2 - viewport.width / 2) < 2, "it is in the middle");
    assert.ok(Math.min(...front) >= Math.max(...back), "its front is to the east");
    assert.ok(Math.abs((length * length) / (front.length + back.length) / aspect - 1) < 0.2, "it has its proportions");
  };

  await tab.frame(({ bodies }) => bodies.some(({ x }) => x > -100));
  await tab.pause();
  const [bus] = (await tab.frame()).bodies;
  const type = bus && tab.site.types[bus.type];
  assert.ok(bus && type);
  await checkFacesEast(bus.x, bus.y, type.length / type.width);
  await checkFacesEast(60, 60, 2);
  assert.deepEqual(tab.errors, []);
});

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, it } from "node:test";
import type { Frame, Triple } from "../src/engine.ts";
import type { Tiles } from "../src/picture/city/tiles.ts";
import { Program, scratchFolder } from "./program.ts";
import { launchBrowser, Tab } from "./tab.ts";
import { View } from "./view.ts";

const [size, block] = [8, 800];

/** A closed grid with just enough lanes to come in tiles. */
function city(): string {
  const places = Array.from({ length: size * size }, (_, i) => [i % size, Math.floor(i / size)] as const);
  const roads = places.flatMap(([x, y]) => [
    ...(x + 1 < size ? [[`j${x}_${y}`, `j${x + 1}_${y}`] as const] : []),
    ...(y + 1 < size ? [[`j${x}_${y}`, `j${x}_${y + 1}`] as const] : []),
  ]);
  const ways = roads.flatMap((ends) => [ends.join(""), `-${ends.join("")}`]);
  return `format = 1
    run.step = 0.5
    defaults.road.lanes = 3
    defaults.junction.control = "signal"
    junction = [${places.map(([x, y]) => `{ id = "j${x}_${y}", position = [${x * block}, ${y * block}] }`).join()}]
    road = [${roads.map(([from, to]) => `{ id = "${from}${to}", from = "${from}", to = "${to}" }`).join()}]
    flow = [{ id = "fill", from = ${JSON.stringify(ways)}, per_hour = 1800, end = 20, spacing = "even" }]`;
}

const browser = await launchBrowser();
after(() => browser.close());

it("fetches tiles and vehicles where the camera goes, frees those behind it, and shows speeds from afar", async () => {
  const file = join(scratchFolder(), "city.toml");
  writeFileSync(file, city());
  await using program = new Program([file, "--no-open"]);
  await using tab = await Tab.open(
    browser,
    await program.url(),
    { width: 640, height: 400 },
    "&quality=low&off=shadows",
  );
  const { page } = tab;
  await page.evaluate(() => {
    crossway.engine.send({ command: "speed", value: 16 });
  });
  const { part } = await tab.pauseWhen(({ time }) => time > 15);
  assert.ok(part && part.vehicles > 1000);

  const visit = async (eye: Triple, target: Triple) => {
    await tab.look(eye, target);
    const view = await View.of(tab);
    const held = await page.evaluate(() => {
      const { layers } = crossway.picture as unknown as { layers: Tiles[] };
      const tiles = [...(layers.find(({ name }) => name === "tiles")?.loaded.keys() ?? [])];
      return { tiles, geometries: crossway.picture.renderer.info.memory.geometries };
    });
    return { view, frame: await tab.frame(), ...held };
  };
  const above = (x: number, y: number) => visit([x - 60, y - 120, 160], [x, y, 0]);
  const areNear = ({ bodies }: Frame, x: number, y: number) =>
    bodies.every((body) => Math.hypot(body.x - x, body.y - y) < 500);
  const isGrey = ([red, green]: Triple) => green - red < 20;

  const first = await above(800, 800);
  assert.ok(first.tiles.includes("1/1") && first.tiles.length < 10, first.tiles.join());
  assert.ok(first.frame.bodies.length > 10 && areNear(first.frame, 800, 800));
  assert.equal(Object.keys(first.frame.aspects).length, 1);
  assert.ok(isGrey(first.view.colourAt([800, 800, 0])) && !isGrey(first.view.colourAt([850, 850, 0])));
  assert.equal((await tab.text("#running")).replace(",", ""), String(part.vehicles));

  const chosen = first.frame.bodies[0]?.serial ?? 0;
  await tab.select("vehicle", chosen);
  const second = await above(4800, 4800);
  assert.ok(second.tiles.includes("9/9") && !second.tiles.some((tile) => first.tiles.includes(tile)));
  const strangers = second.frame.bodies.filter(({ serial }) => serial !== chosen);
  assert.equal(strangers.length, second.frame.bodies.length - 1);
  assert.ok(strangers.length > 10 && areNear({ ...second.frame, bodies: strangers }, 4800, 4800));
  assert.equal(await page.evaluate(() => crossway.state.selection.value?.id), chosen);

  await page.evaluate(() => {
    crossway.state.selection.value = undefined;
    crossway.state.overlays.stopZones.value = crossway.state.overlays.detectors.value = true;
  });
  assert.ok((await View.of(tab)).gainsOver(second.view).length > 500);
  await page.evaluate(
    () => void (crossway.state.overlays.stopZones.value = crossway.state.overlays.detectors.value = false),
  );

  const whole = await visit([2800, 2000, 10000], [2800, 2800, 0]);
  assert.deepEqual([whole.tiles, whole.frame.bodies], [[], []]);
  assert.ok(whole.geometries < second.geometries);
  assert.ok(tab.questions.includes("speeds"));
  assert.ok(Math.abs(whole.view.brightnessAt([2800, 2400, 0]) - whole.view.brightnessAt([2800, 2800, 0])) > 3);

  assert.ok(!tab.requests.some((url) => /scenery\.glb|\/light\/|\/overlays\/\w+$/.test(url)));
  assert.deepEqual(tab.errors, []);
});

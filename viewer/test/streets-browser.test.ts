import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, describe, it } from "node:test";
import type { Aspect, Frame } from "../src/engine.ts";
import { lampColours } from "../src/picture/lamps.ts";
import type { Scenery, SignalHead } from "../src/picture/scenery.ts";
import { Program, scratchFolder } from "./program.ts";
import { launchBrowser, placesOf, Tab } from "./tab.ts";

const browser = await launchBrowser();
after(() => browser.close());

const viewport = { width: 640, height: 400 };

/** Shows a scenario in steps of one second. */
function view(scenario: string): Program {
  const file = join(scratchFolder(), "site.toml");
  writeFileSync(file, `format = 1\n${scenario}`);
  return new Program([file, "--no-open", "--step", "1"]);
}

/** The mean column of the pixels in which two pictures differ. */
function columnOfChange(before: Uint32Array, now: Uint32Array): number {
  const changed = [...now.keys()].filter((i) => now[i] !== before[i]);
  assert.ok(changed.length > 10 && changed.length < 500, `${changed.length} pixels changed`);
  return changed.reduce((sum, i) => sum + (i % viewport.width), 0) / changed.length;
}

/** Checks that the site's one mover, who goes east, is drawn to the left of the middle and later to the right of it. */
async function expectCrossesPicture(tab: Tab, moversIn: (frame: Frame) => { x: number }[]): Promise<void> {
  const columns = [];
  const pictures = [];
  for (const x of [-12, 5]) {
    await tab.stepUntil((frame) => moversIn(frame).some((mover) => mover.x > x));
    pictures.push(await tab.pixels());
  }
  await tab.stepUntil((frame) => moversIn(frame).length === 0);
  const bare = await tab.pixels();
  for (const picture of pictures) columns.push(Math.sign(columnOfChange(bare, picture) - viewport.width / 2));
  assert.deepEqual(columns, [-1, 1]);
  assert.deepEqual(tab.errors, []);
}

const fourPhases = (more: string) => `
[defaults.road]
lanes = [{ turns = ["straight", "right"] }, { turns = ["left"] }]
pavement_width = 2
[[junction]]
id = "centre"
position = [0, 0]
arms = ["north", "east", "south", "west"]
crosswalk_width = 4
[[spawner]]
id = "people"
count = 1
[[flow]]
id = "late"
from = ["north", "east", "south", "west"]
begin = 5000
per_hour = 100
[[signal]]
junction = "centre"
phases = [
  { movements = ["NBT", "NBR", "SBT", "SBR"], green = 22 },
  { protected = ["NBL", "SBL"], green = 8 },
  { movements = ["EBT", "EBR", "WBT", "WBR"], green = 22 },
  { protected = ["EBL", "WBL"], green = 8 },
]
${more}`;

async function headsOf(url: string) {
  const file = Buffer.from(await (await fetch(`${url}scenery.glb`)).arrayBuffer());
  const json = JSON.parse(file.toString("utf8", 20, 20 + file.readUInt32LE(12))) as {
    scenes: [{ extras: Pick<Scenery, "heads" | "walkHeads"> }];
  };
  return { file, ...json.scenes[0].extras };
}

/** A binary glTF file with its JSON changed. */
function withJson(file: Buffer, change: (json: string) => string): Buffer {
  const end = 20 + file.readUInt32LE(12);
  const text = change(file.toString("utf8", 20, end));
  const json = Buffer.from(text.padEnd(4 * Math.ceil(text.length / 4)));
  const changed = Buffer.concat([file.subarray(0, 20), json, file.subarray(end)]);
  changed.writeUInt32LE(changed.length, 8);
  changed.writeUInt32LE(json.length, 12);
  return changed;
}

const shows = (heads: SignalHead[], aspect: Aspect) => (frame: Frame) =>
  heads.some(({ signal, group }) => frame.aspects[signal]?.[group] === aspect);

describe("the viewer of streets", () => {
  it("draws and counts a walker on a site with no roads", async () => {
    await using program = view(`
      [[footpath]]
      id = "path"
      points = [[-20, 0], [20, 0]]
      [[walk]]
      id = "over"
      from = "path.0"
      to = "path.1"
      speed = 2
      per_hour = 120
      spacing = "even"`);
    await using tab = await Tab.open(browser, await program.url(), viewport);
    await tab.pause();
    await tab.stepUntil(({ walkers }) => walkers?.some(({ x }) => x < -12) ?? false);
    assert.equal(await tab.page.locator("#walkers").innerText(), "People walking\n1");
    await expectCrossesPicture(tab, (frame) => frame.walkers ?? []);
  });

  it("draws a rider", async () => {
    await using program = view(`
      [[road]]
      id = "street"
      from = [-40, 0]
      to = [40, 0]
      [[flow]]
      id = "riders"
      route = ["street"]
      type = "ebike"
      per_hour = 120
      spacing = "even"`);
    await using tab = await Tab.open(browser, await program.url(), viewport);
    await tab.pause();
    const { bodies } = await tab.stepUntil((frame) => frame.bodies.some(({ x }) => x < -12));
    assert.equal(tab.site.types[bodies[0]?.type ?? -1]?.model, "ebike");
    await expectCrossesPicture(tab, (frame) => frame.bodies);
  });

  it("lights walk signals and the sign of a waiting area when the engine does", async () => {
    await using program = view(fourPhases("waiting_area = 1"));
    const { heads, walkHeads } = await headsOf(await program.url());
    assert.equal(walkHeads.length, 8);
    await using tab = await Tab.open(browser, await program.url(), viewport);
    await tab.pause();
    for (const [isShown, colour] of [
      [shows(walkHeads, "green"), lampColours.walk],
      [shows(heads, "advance"), lampColours.moveUp],
    ] as const) {
      await tab.stepUntil(isShown);
      assert.ok(placesOf(await tab.pixels(), colour).length > 0);
      await tab.stepUntil((frame) => !isShown(frame));
      assert.equal(placesOf(await tab.pixels(), colour).length, 0);
    }
    assert.deepEqual(tab.errors, []);
  });

  it("draws the countdowns of drivers and walkers as they run down", async () => {
    await using program = view(fourPhases("countdown = true"));
    const { heads, walkHeads } = await headsOf(await program.url());
    await using tab = await Tab.open(browser, await program.url());
    await tab.pause();
    for (const [some, aspect, colour] of [
      [walkHeads, "yellow", lampColours.stand],
      [heads, "green", lampColours.green],
    ] as const) {
      const reads = (seconds: number) => (frame: Frame) =>
        some.some((head) => shows([head], aspect)(frame) && frame.countdowns?.[head.signal]?.[head.group] === seconds);
      const { aspects } = await tab.stepUntil(reads(8));
      const eight = placesOf(await tab.pixels(), colour);
      assert.deepEqual((await tab.stepUntil(reads(7))).aspects, aspects);
      assert.notDeepEqual(placesOf(await tab.pixels(), colour), eight);
    }
  });

  it("draws the arrows that the engine's scenery asks for", async () => {
    await using program = view(fourPhases(""));
    const { file, heads } = await headsOf(await program.url());
    await using tab = await Tab.open(browser, await program.url());
    await tab.pause();
    await tab.stepUntil(
      shows(
        heads.filter(({ symbol }) => symbol === "left"),
        "green",
      ),
    );
    const arrows = placesOf(await tab.pixels(), lampColours.green);

    // The same moment again with round lamps, which light more pixels.
    const body = withJson(file, (json) => json.replaceAll('"symbol":"left"', '"symbol":"round"'));
    await tab.page.route("**/scenery.glb", (route) => route.fulfill({ body }));
    await tab.page.reload();
    await tab.page.locator("#banner").waitFor({ state: "hidden" });
    assert.ok(arrows.length > 0 && placesOf(await tab.pixels(), lampColours.green).length > arrows.length + 20);
  });
});

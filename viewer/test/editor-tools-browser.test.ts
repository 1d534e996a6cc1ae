import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, describe, it } from "node:test";
import { colours } from "../src/edit/canvas/looks.ts";
import { apart, bearing } from "../src/edit/canvas/plane.ts";
import type { Handle, Pair } from "../src/edit/messages.ts";
import { drawCrossroads } from "./editor-steps.ts";
import { User } from "./editor-user.ts";
import { faultsInLayout } from "./layout.ts";
import { example, Program, scratchFolder } from "./program.ts";
import { launchBrowser, placesOf, Tab } from "./tab.ts";

const browser = await launchBrowser();
after(() => browser.close());

const editing = (...args: string[]) =>
  new Program([...args, "--no-open"], process.env, { command: "edit", cwd: scratchFolder() });

const isAt = (handles: Handle[], place: Pair, within = 0.6) => handles.some(({ at }) => apart(at, place) < within);

async function drawPath(user: User): Promise<void> {
  await user.take("Footpath");
  await user.click([-60, 0], [0, 0], [40, 40]);
  await user.key("Enter");
  await user.take("Select");
}

describe("the editor's tools", () => {
  it("drag, insert, nudge and delete points, and undo and redo each as one step", async () => {
    await using program = editing();
    await using user = await User.arrive(browser, await program.url());
    const points = () => user.handles("waypoint");
    await drawPath(user);
    const drawn = user.draft.outline;

    await user.edit(() => user.drag([0, 0], [5, -10], [10, -30]));
    assert.ok(isAt(points(), [10, -30]) && !isAt(points(), [0, 0]));
    const dragged = user.draft.outline;
    await user.key("Control+z");
    assert.deepEqual(user.draft.outline, drawn);
    await user.key("Control+Shift+z");
    assert.deepEqual(user.draft.outline, dragged);
    await user.edit(() => user.tab.press("Undo"));

    await user.edit(() => user.doubleClick([-30, 0]));
    assert.equal(points().length, 4);
    await user.click([-30, 0]);
    await user.key("Shift+ArrowUp");
    assert.ok(isAt(points(), [-30, 5]));
    await user.key("Delete");
    assert.deepEqual(user.draft.outline, drawn);

    await user.holding("Shift", () => user.drag([-20, -20], [60, 60]));
    await user.edit(() => user.drag([0, 0], [0, 20]));
    assert.ok(isAt(points(), [-60, 0]) && isAt(points(), [0, 20]) && isAt(points(), [40, 60]));
    await user.key("Control+z");
    assert.deepEqual(user.draft.outline, drawn);
    assert.deepEqual(user.tab.errors, []);
  });

  it("take a point back, hold an angle, keep to the grid, and give a sketch up", async () => {
    await using program = editing();
    await using user = await User.arrive(browser, await program.url());
    const { keyboard } = user.tab.page;
    await keyboard.press("Shift+F");
    await user.click([10, 10], [50, 50]);
    await keyboard.press("Escape");
    await keyboard.press("Shift+G");
    await user.click([-59, 1], [70, 70]);
    await keyboard.press("Backspace");
    await keyboard.press("Shift+G");
    await user.point([-20, 0]);
    await user.tab.text("#edit-label", /^(39\.[5-9]|40\.[0-5]) m/);
    await user.holding("Shift", () => user.click([0, 31]));
    await user.key("Enter");
    const [first, second, ...rest] = user.handles("waypoint").map(({ at }) => at);
    assert.ok(first && second);
    assert.deepEqual([first.slice(0, 2), rest], [[-60, 0], []]);
    assert.ok(Math.abs(bearing(first, second) - Math.PI / 6) < 0.002);
  });

  it("explain a refusal, and keep the sketch to be mended", async () => {
    await using program = editing();
    await using user = await User.arrive(browser, await program.url());
    await user.take("Building");
    await user.click([0, 0], [30, 0]);
    const { refusal } = await user.attempt(() => user.tab.page.keyboard.press("Enter"));
    assert.equal(await user.tab.text("#edit-refusal p"), refusal?.message);
    assert.equal(user.draft.canUndo, false);
    await user.click([30, 30]);
    await user.key("Enter");
    assert.equal(user.handles("corner").length, 3);
    assert.ok(await user.tab.page.locator("#edit-refusal").isHidden());
  });

  it("turn, scale and paste a prop, and leave keys to a field", async () => {
    await using program = editing();
    await using user = await User.arrive(browser, await program.url());
    const { page } = user.tab;
    await user.take("Prop");
    await user.tab.press("ramp");
    await user.edit(() => user.click([0, 0]));
    await user.take("Select");
    const ramp = () => user.handles("prop")[0] ?? assert.fail();
    const [length = 0, width = 0] = ramp().size ?? [];
    const pixel = 10 / apart(await user.pixelOf([0, 0]), await user.pixelOf([10, 0]));
    const share = (30 * pixel) / Math.hypot(length, width);
    await user.edit(() => user.drag([share * length, -share * width], [2 * share * length, -2 * share * width]));
    const [scaled = 0] = ramp().size ?? [];
    assert.ok(Math.abs(scaled / length - 2) < 0.15);
    await user.edit(() => user.holding("Shift", () => user.drag([scaled / 2 + 36 * pixel, 0], [2, 40])));
    assert.ok(Math.abs((ramp().angle ?? 0) - Math.PI / 2) < 0.001);

    await page.keyboard.press("Control+c");
    await user.point([-50, 30]);
    await user.key("Control+v");
    assert.ok(isAt(user.handles("prop"), [-50, 30]));

    await page.locator("#edit-inspector [data-key=id] input").click();
    await page.keyboard.press("Control+a");
    await page.keyboard.type("big R");
    await page.keyboard.press("Backspace");
    await page.keyboard.press("Backspace");
    await user.key("Enter");
    assert.equal(user.handles("prop")[1]?.ref.id, "big");
  });

  it("put down crosswalks, stops, spawners, plants and water", async () => {
    await using program = editing();
    await using user = await User.arrive(browser, await program.url());
    const put = async (tool: string, place: Pair) => {
      await user.take(tool);
      await user.edit(() => user.click(place));
    };
    await drawPath(user);
    await user.take("Road");
    await user.click([-100, -40], [80, -40]);
    await user.key("Enter");
    await put("Crosswalk", [-40, -40]);
    await put("Bus stop", [30, -42]);
    await put("Spawner", [40, 40]);
    assert.ok(isAt(user.handles("crosswalk"), [-40, -40], 2));
    assert.ok(isAt(user.handles("stop"), [30, -42], 10));
    assert.ok(isAt(user.handles("spawner"), [40, 40], 4));
    await put("Plants", [-80, 60]);
    await user.take("Terrain");
    await user.tab.press("lower");
    await user.edit(() => user.click([-10, 60]));
    await put("Water", [0, 60]);
    await user.tab.text("#edit-inspector h2", /Terrain/);
    const level = Number(user.requests.at(-1)?.value);
    assert.ok(level < -0.3 && level > -1.6, `the water is at ${level} m`);
  });

  it("delete all of a site at once, and keep unsaved work when the tab is closed", async () => {
    await using program = editing();
    const url = await program.url();
    let drawn;
    {
      await using first = await User.arrive(browser, url);
      await drawCrossroads(first);
      drawn = first.draft.outline;
    }
    await using user = await User.arrive(browser, url);
    assert.deepEqual(user.draft.outline, drawn);
    await user.tab.page.getByText("Unsaved", { exact: true }).waitFor();
    await user.tab.page.keyboard.press("Control+a");
    await user.key("Delete");
    assert.deepEqual(user.draft.outline, { handles: [], lines: [] });
    await user.key("Control+z");
    assert.deepEqual(user.draft.outline, drawn);
  });
});

describe("the editor's page", () => {
  it("draws its lines in a few calls, and leaves nothing behind", async () => {
    await using program = editing(example("crossroads"));
    await using tab = await Tab.open(browser, await program.url(), undefined, "&edit&quality=low&off=lightmap");
    await tab.page.locator("#edit-inspector").waitFor();
    await tab.pause();
    const look = async () => ({
      road: placesOf(await tab.pixels(), parseInt(colours.road.slice(1), 16)).length,
      calls: await tab.page.evaluate(() => crossway.picture.drawCalls),
    });
    const during = await look();
    assert.deepEqual(await tab.page.evaluate(faultsInLayout), []);
    await tab.page.keyboard.press("b");
    const afterwards = await look();
    assert.ok(during.road > 300 && afterwards.road === 0);
    assert.ok(during.calls > afterwards.calls && during.calls <= afterwards.calls + 10);
    assert.deepEqual(await tab.page.evaluate(faultsInLayout), []);
  });

  it("finds the pointer on a hill from the side, and still lets the camera move", async () => {
    const file = join(scratchFolder(), "hills.toml");
    writeFileSync(file, 'format = 1\n[terrain]\ngenerate = "hills"\nheight = [5, 15]\nsize = 200\n');
    await using program = editing(file);
    await using user = await User.arrive(browser, await program.url());
    await user.tab.look([0, -90, 70], [0, 0, 10]);
    await user.take("Prop");
    await user.edit(() => user.click([10, 20]));
    assert.ok(isAt(user.handles("prop"), [10, 20], 0.4));

    await user.take("Terrain");
    const { mouse } = user.tab.page;
    for (const button of ["right", "middle"] as const) {
      const before = await user.pixelOf([10, 20]);
      await mouse.move(500, 400);
      await mouse.down({ button });
      await mouse.move(580, 400, { steps: 3 });
      await mouse.up({ button });
      assert.ok(apart(before, await user.pixelOf([10, 20])) > 20, button);
    }
    assert.equal(user.requests.length, 1);
  });
});

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, describe, it } from "node:test";
import type { Frame } from "../src/engine.ts";
import { example, Program, scratchFolder, until } from "./program.ts";
import { launchBrowser, Tab } from "./tab.ts";

const browser = await launchBrowser();
after(() => browser.close());

/** Buses come from the east to a red light that lasts. The names are full of markup. */
const redLight = `format = 1
name = "<i>Town</i>"
[[junction]]
id = "<i>centre</i>"
position = [0, 0]
arms = ["north", "east", "south", "west"]
arm_length = 100
[[signal]]
junction = "<i>centre</i>"
green = 5000
phases = [{ movements = ["north", "south"] }, { movements = ["east", "west"] }]
[[flow]]
id = "<i>line</i>"
route = ["east", "west"]
type = "bus"
per_hour = 600
spacing = "even"`;

const standing = ({ bodies }: Frame) => bodies.filter(({ speed }) => speed === 0).sort((a, b) => a.x - b.x);

describe("the inspector", () => {
  it("says why a bus waits, leads to whoever holds it and to its junction, and shows names as text", async () => {
    const file = join(scratchFolder(), "red.toml");
    writeFileSync(file, redLight);
    await using program = new Program([file, "--no-open", "--step", "0.5"]);
    await using tab = await Tab.open(browser, await program.url());
    await tab.slide("speed", 4);
    const [first, second] = standing(await tab.pauseWhen((frame) => standing(frame).length > 2));
    const markup = tab.page.locator("#panels i");
    await tab.select("vehicle", second?.serial ?? 0);
    const holder = (await tab.text("#wait-reason", /^Queuing behind bus .*<i>line<\/i>/)).split("behind bus ")[1];
    assert.deepEqual([await tab.text(".agent-speed"), await tab.text(".agent-state")], ["0 km/h", "Stopped"]);
    assert.match(await tab.text("#route"), /^east → -?west$/);
    assert.equal(await markup.count(), 0);

    await tab.page.locator("#wait-reason").getByRole("button").click();
    await tab.text("#wait-reason", /^Waiting at a red light$/);
    assert.equal(await tab.text("#inspector h2"), `Bus ${holder ?? ""}`);
    assert.equal(await tab.page.evaluate(() => crossway.state.selection.value?.id), first?.serial);
    await tab.press("切换到中文");
    await tab.text("#wait-reason", /^等待红灯$/);
    await tab.press("Switch to English");

    await tab.page.getByRole("button", { name: /^Red, \d m$/ }).click();
    await tab.text("#inspector h2", /^Junction <i>centre<\/i>$/);
    await tab.text("#selected-green-0-value", /^5000 s$/);
    const aspects = await tab.page.locator("#inspector .bands g").evaluateAll((bands) => {
      return bands.map((band) => band.lastElementChild?.getAttribute("data-aspect"));
    });
    assert.deepEqual(aspects, (await tab.frame()).aspects[0]);
    await tab.press("Charts");
    await tab.text("#charts-drawer .segments", /<i>centre<\/i>/);
    // Three buses of 12 m, and the gaps between them.
    assert.ok(parseInt(await tab.text("#queue output", /^\d+ m$/)) > 20);
    assert.equal(await tab.text("#flow output"), "0 veh/h");
    assert.equal(await markup.count(), 0);

    for (const sheet of ["#charts-drawer", "#inspector"]) {
      assert.ok(await tab.page.locator(sheet).isVisible());
      await tab.page.keyboard.press("Escape");
      assert.ok(await tab.page.locator(sheet).isHidden());
    }
    assert.deepEqual(tab.errors, []);
  });

  it("tells of a walker at a kerb; charts follow the traffic, and nothing is asked while they are shut", async () => {
    await using program = new Program([example("crossroads"), "--no-open", "--step", "0.5"]);
    await using tab = await Tab.open(browser, await program.url());
    await tab.slide("speed", 6);
    await tab.frame(({ time }) => time > 200);
    assert.deepEqual(tab.questions, []);
    await tab.press("Charts");
    await tab.text("#flow output", /^1,\d\d\d veh\/h$/);
    await tab.text("#delay output", /^[1-9]\d? s$/);
    const plot = () => tab.page.locator("#flow canvas").evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
    const busy = await plot();
    await tab.slide("demand", 0);
    await tab.press("Charts");
    await tab.text("#flow output", /^0 veh\/h$/);
    await tab.text("#queue output", /^0 m$/);
    assert.notEqual(await plot(), busy);
    await tab.press("Charts");
    const { time } = await tab.frame();
    await tab.frame((frame) => frame.time > time + 60);
    const asked = tab.questions.length;
    await tab.frame((frame) => frame.time > time + 180);
    assert.equal(tab.questions.length, asked);

    await tab.slide("demand", 1);
    await tab.slide("speed", 3);
    const atKerb = ({ walkers }: Frame) => walkers?.filter(({ waiting, speed }) => waiting && speed === 0) ?? [];
    const [walker] = atKerb(await tab.pauseWhen((frame) => atKerb(frame).length > 0));
    await tab.select("walker", walker?.serial ?? 0);
    await tab.text("#inspector h2", /^Pedestrian /);
    assert.equal(await tab.text(".agent-state"), "Waiting");
    assert.equal(await tab.text("#wait-reason"), "Waiting for the walk signal");
    await tab.select("vehicle", 1);
    await until(() => tab.page.getByText("No longer on the site").isVisible());
    assert.deepEqual(tab.errors, []);
  });
});

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, describe, it } from "node:test";
import type { Frame } from "../src/engine.ts";
import { effects, overlays } from "../src/view-state.ts";
import { example, Program, scratchFolder, until } from "./program.ts";
import { launchBrowser, Tab } from "./tab.ts";

const browser = await launchBrowser();
after(() => browser.close());

const crossroads = (...args: string[]) => new Program([example("crossroads"), "--no-open", "--step", "0.5", ...args]);

describe("the page's controls", () => {
  it("change the vehicle mix and the number of pedestrians, and another tab keeps in step", async () => {
    await using program = crossroads();
    await using tab = await Tab.open(browser, await program.url());
    await using other = await Tab.open(browser, await program.url());
    for (const each of [tab, other]) await each.press("Traffic");
    const shareOf = (kind: string, { bodies }: Frame) =>
      bodies.filter(({ type }) => tab.site.types[type]?.kind === kind).length / bodies.length;
    await tab.slide("speed", 6);
    await tab.frame((frame) => frame.bodies.length > 10 && shareOf("car", frame) > 0.6);
    await other.text("#mix-car-value", /^90%$/);

    for (const kind of ["car", "van", "truck"]) await tab.slide(`mix-${kind}`, 0);
    await tab.frame((frame) => frame.bodies.length > 10 && shareOf("bus", frame) === 1);
    await other.text("#mix-bus-value", /^100%$/);
    assert.equal(await other.page.locator("#mix-car").inputValue(), "0");

    assert.equal((await tab.frame()).walkers?.length, 60);
    await tab.slide("pedestrians", 2);
    await tab.frame(({ walkers }) => walkers?.length === 120);
    await tab.slide("pedestrians", 0.5);
    await tab.frame(({ walkers }) => walkers?.length === 30);
    await other.text("#pedestrians-value", /^50%$/);
    await other.text("#walking", /^30$/);
    assert.equal(await other.page.locator("#speed-value").innerText(), "64×");
    assert.deepEqual([...tab.errors, ...other.errors], []);
  });

  it("change a phase's green time, which the timing diagram then shows", async () => {
    const file = join(scratchFolder(), "signal.toml");
    writeFileSync(
      file,
      `format = 1
      [[junction]]
      id = "centre"
      position = [0, 0]
      arms = ["north", "east", "south", "west"]
      [[signal]]
      junction = "centre"
      green = 6
      phases = [{ movements = ["north", "south"] }, { movements = ["east", "west"] }]`,
    );
    await using program = new Program([file, "--no-open", "--step", "1", "--duration", "3600"]);
    await using tab = await Tab.open(browser, await program.url());
    await tab.pause();
    await tab.press("Signals");
    await tab.text("#green-0-value", /^6 s$/);
    await tab.page.locator("#green-0").press("Home");
    await tab.text("#green-0-value", /^5 s$/);
    await tab.slide("green-0", 11);
    await tab.text("#green-0-value", /^11 s$/);
    assert.equal(await tab.text("#green-1-value"), "6 s");

    const isGreen = ({ aspects }: Frame) => aspects[0]?.[0] === "green";
    await tab.stepUntil((frame) => !isGreen(frame));
    const began = await tab.stepUntil(isGreen);
    const ended = await tab.stepUntil((frame) => !isGreen(frame));
    assert.equal(ended.time - began.time, 11);
    // In the diagram a unit is a second, and the present is at zero.
    await tab.page.locator('.bands g:first-child [data-aspect="green"][x="-11"][width="11"]').waitFor();
    assert.equal(await tab.page.locator("#signals-drawer .groups li").count(), tab.site.signalGroups[0]);
  });

  it("set the time of day, and the speed by keys", async () => {
    await using program = crossroads();
    await using tab = await Tab.open(browser, await program.url());
    await tab.pause();
    await tab.press("Scene");
    await tab.slide("time-of-day", 22 * 3600);
    const night = await until(() => ((tab.notices.sun?.towards[2] ?? 0) < 0 ? tab.notices.sun : undefined));
    assert.ok(Math.abs(night.timeOfDay - 22 * 3600) < 1);
    await tab.text("#time-of-day-value", /^22:00$/);
    await tab.press("Noon");
    await until(() => (tab.notices.sun?.towards[2] ?? 0) > 0.5);
    await until(async () => (await tab.page.locator("#time-of-day").inputValue()) === String(12 * 3600));

    await tab.page.keyboard.press("]");
    await tab.text("#speed-value", /^2×$/);
    await tab.page.keyboard.press("[");
    await tab.frame(({ speed }) => speed === 1);
  });

  it("open another example in every tab, with no banner", async () => {
    await using program = crossroads();
    await using tab = await Tab.open(browser, await program.url());
    await using other = await Tab.open(browser, await program.url());
    for (const { page } of [tab, other]) {
      await page.locator("#banner").evaluate((banner) => {
        new MutationObserver(console.error.bind(null, "The banner changed")).observe(banner, { attributes: true });
      });
    }
    await tab.page.getByRole("combobox", { name: "Scenario" }).selectOption({ label: "Levelling" });
    for (const each of [tab, other]) {
      await each.frame(({ cars }) => (cars?.length ?? 0) > 0);
      await each.text("#cars .speed", /km\/h/);
      assert.equal(await each.text("h1"), "Levelling");
      assert.ok(await each.page.getByRole("button", { name: "Traffic" }).isHidden());
      assert.ok(await each.page.getByRole("status").isHidden());
      assert.deepEqual(each.errors, []);
    }
    await other.pause();
    await tab.frame(({ paused }) => paused);
  });

  it("say why a scenario will not open, and go on with the old one", async () => {
    const file = join(scratchFolder(), "mine.toml");
    writeFileSync(file, 'format = 1\nname = "<b>Mine</b>"\n[[road]]\nid = "street"\nfrom = [0, 0]\nto = [90, 0]');
    await using program = new Program([file, "--no-open"]);
    await using tab = await Tab.open(browser, await program.url());
    const picker = tab.page.getByRole("combobox", { name: "Scenario" });
    await picker.selectOption({ label: "Roundabout" });
    await tab.text("h1", /^Roundabout$/);
    await until(() => tab.notices.settings?.scenario.includes("roundabout"));
    writeFileSync(file, "format = 1\nnonsense = 2");
    await picker.selectOption({ label: "<b>Mine</b>" });
    await tab.text("dialog[open]", /<b>Mine<\/b> could not be opened.*nonsense/s);
    await tab.press("Close");
    assert.equal(await picker.locator("option:checked").innerText(), "Roundabout");
    assert.ok(await tab.page.getByRole("status").isHidden());
    await tab.pause();
  });

  it("set the camera, overlays, drawing mode, quality and effects of their own tab", async () => {
    await using program = crossroads();
    await using tab = await Tab.open(browser, await program.url(), undefined, "");
    const state = () =>
      tab.page.evaluate(() => {
        const { camera, mode, quality, adapts, overlays, effects } = crossway.state;
        const on = Object.entries({ ...overlays, ...effects }).filter(([, { value }]) => value);
        return [camera.value, mode.value, quality.value, adapts.value, on.map(([name]) => name)];
      });
    assert.deepEqual(await state(), ["orbit", "solid", "high", true, effects]);
    await tab.press("Top-down");
    await tab.press("Layers");
    await tab.press("X-ray");
    assert.equal(await tab.page.locator(".legend:visible").count(), 0);
    for (const each of await tab.page.getByRole("switch").all()) await each.check();
    assert.match(await tab.text("#layers-drawer"), /Conflict zones\s+Crossing\s+Merging/);
    await tab.press("Scene");
    await tab.press("Medium");
    for (const each of await tab.page.getByRole("switch").all()) await each.uncheck();
    assert.deepEqual(await state(), ["top", "xray", "medium", false, overlays]);

    await tab.press("Auto");
    for (const key of ["1", "z", "n"]) await tab.page.keyboard.press(key);
    assert.deepEqual(await state(), ["orbit", "wireframe", "high", true, overlays.filter((name) => name !== "labels")]);
    assert.equal(await tab.page.getByRole("button", { name: "Orbit" }).getAttribute("aria-pressed"), "true");
  });
});

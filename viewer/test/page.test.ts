import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, describe, it } from "node:test";
import { faultsInLayout } from "./layout.ts";
import { example, Program, until } from "./program.ts";
import { launchBrowser, Tab } from "./tab.ts";

const browser = await launchBrowser();
after(() => browser.close());

const crossroads = () => new Program([example("crossroads"), "--no-open"]);
const plain = "&quality=low&off=lightmap";

describe("the page", () => {
  it("saves a screenshot, and tells of the bake that a picture starts", async () => {
    await using program = crossroads();
    await using tab = await Tab.open(browser, await program.url(), { width: 640, height: 400 }, plain);
    const { time } = await tab.pause();
    const [download] = await Promise.all([tab.page.waitForEvent("download"), tab.press("Save a screenshot")]);
    assert.equal(download.suggestedFilename(), `crossroads-${Math.floor(time)}s.png`);
    const file = readFileSync(await download.path());
    assert.deepEqual([file.toString("latin1", 1, 4), file.readUInt32BE(16), file.readUInt32BE(20)], ["PNG", 640, 400]);
    // A blank picture packs into a few kilobytes.
    assert.ok(file.length > 20_000);

    const shownAt = (progress: number) =>
      tab.page.evaluate((progress) => {
        const { notices, effects } = crossway.state;
        effects.lightmap.value = true;
        notices.lightmap.value = { progress, timeOfDay: 0, ambient: null, sun: null };
        return document.querySelector("#baking:not([hidden])")?.textContent;
      }, progress);
    assert.deepEqual([await shownAt(0.4), await shownAt(1)], ["Baking light40%", undefined]);
  });

  it("is silent until asked, then sounds while the engine runs", async () => {
    await using program = crossroads();
    await using tab = await Tab.open(browser, await program.url());
    await tab.page.addInitScript(() => {
      // Everything on its way to the loudspeakers passes a meter.
      globalThis.AudioContext = class extends AudioContext {
        readonly meter = new AnalyserNode(this);
        constructor() {
          super();
          this.meter.connect(this.destination);
          Object.defineProperty(this, "destination", { value: this.meter });
          Object.assign(globalThis, { meter: this.meter });
        }
      };
    });
    await tab.page.reload();
    const level = () =>
      tab.page.evaluate(() => {
        const { meter } = globalThis as { meter?: AnalyserNode };
        const wave = new Float32Array(2048);
        meter?.getFloatTimeDomainData(wave);
        return meter?.context.state === "running" ? Math.max(...wave) : undefined;
      });
    await tab.text("#running", /[1-9]/);
    assert.equal(await level(), undefined);
    await tab.press("Sound");
    await until(async () => ((await level()) ?? 0) > 0.01);
    await tab.pause();
    await until(async () => ((await level()) ?? 1) < 0.0001);
    await tab.page.keyboard.press("m");
    await until(async () => (await level()) === undefined);
    assert.deepEqual(tab.errors, []);
  });

  it("speaks Chinese to a Chinese browser, unless its address or its switch says otherwise", async () => {
    await using program = crossroads();
    await using tab = await Tab.open(browser, await program.url(), undefined, plain, { locale: "zh-CN" });
    const tag = () => tab.page.locator("html").getAttribute("lang");
    assert.equal(await tag(), "zh-Hans");
    await tab.press("暂停");
    await tab.frame(({ paused }) => paused);
    await tab.press("交通");
    await tab.text("#traffic-drawer", /交通需求.*车型构成.*公交车/s);
    await tab.press("Switch to English");
    await tab.text("#traffic-drawer", /Demand.*Bus/s);
    await tab.page.reload();
    await tab.text("#status", /On the road/);
    assert.equal(await tag(), "en");
    await tab.press("切换到中文");
    await program.interrupt();
    await tab.text("#banner", /仿真引擎未在运行/);
  });

  it("names every control, goes through them in order, and lists its keys", async () => {
    await using program = crossroads();
    await using tab = await Tab.open(browser, await program.url());
    const order = [];
    for (let i = 0; i < 5; i++) {
      await tab.page.keyboard.press("Tab");
      order.push(await tab.page.evaluate(() => document.activeElement?.ariaLabel ?? document.activeElement?.id));
    }
    assert.deepEqual(order, ["Scenario", "Pause", "Step", "speed", "Orbit"]);
    await tab.page.getByRole("button", { name: "Layers" }).focus();
    for (const key of ["Enter", "Tab", "Tab", "Tab", "Space"]) await tab.page.keyboard.press(key);
    assert.equal(await tab.page.evaluate(() => crossway.state.mode.value), "xray");
    for (const [key, last] of Object.entries({ t: "Bus", g: "Phase 2", h: "Flow", l: "Struts", v: "Shadows" })) {
      await tab.page.keyboard.press(key);
      await tab.text("#drawers", new RegExp(last));
      const tree = await tab.page.locator("#panels").ariaSnapshot();
      assert.doesNotMatch(tree, /- (button|slider|switch|combobox)(?! ")/);
    }
    await tab.page.keyboard.press("?");
    const keys = await tab.page.getByRole("dialog", { name: "Help" }).locator(".keys kbd").allInnerTexts();
    assert.equal(new Set(keys).size, keys.length);
    const keptForDriving = ["W", "A", "S", "D", "R", "E", "ENTER"];
    const driving = (await tab.page.locator("#driving-keys kbd").allInnerTexts()).map((key) => key.toUpperCase());
    assert.ok(keptForDriving.every((key) => driving.includes(key)));
    assert.ok(keys.includes("Space") && !keys.some((key) => keptForDriving.includes(key) || key.startsWith("ARROW")));
    await tab.page.keyboard.press("Escape");
    assert.ok(await tab.page.getByRole("dialog").isHidden());
    assert.ok(await tab.page.locator("#scene-drawer").isVisible());
  });

  it("fits a phone, upright and sideways", async () => {
    await using program = crossroads();
    const upright = { width: 390, height: 844 };
    await using tab = await Tab.open(browser, await program.url(), upright, plain, { isMobile: true, hasTouch: true });
    await tab.page.getByRole("button", { name: "Pause" }).tap();
    await tab.frame(({ paused }) => paused);
    await tab.select("junction", 0);
    for (const viewport of [upright, { width: 844, height: 390 }]) {
      await tab.page.setViewportSize(viewport);
      await tab.text("#inspector", /Phase 2/);
      assert.deepEqual(await tab.page.evaluate(faultsInLayout), []);
      const drawers = { Traffic: "Bus", Signals: "Phase 2", Charts: "Flow", Layers: "Struts", Scene: "Shadows" };
      for (const [name, last] of Object.entries(drawers)) {
        await tab.page.getByRole("button", { name, exact: true }).tap();
        await tab.text("#drawers", new RegExp(last));
        assert.deepEqual(await tab.page.evaluate(faultsInLayout), [], name);
      }
      await tab.page.keyboard.press("Escape");
    }
  });

  it("has no panels when embedded, but still says when the engine is gone", async () => {
    await using program = crossroads();
    await using tab = await Tab.open(browser, await program.url(), undefined, `${plain}&embed`);
    await tab.select("junction", 0);
    assert.equal(await tab.page.locator("body").innerText(), "");
    assert.equal(await tab.page.getByRole("button").count(), 0);
    await program.interrupt();
    await tab.text("#banner", /The engine is not running/);
    assert.ok(await tab.page.getByRole("alert").isVisible());
  });
});

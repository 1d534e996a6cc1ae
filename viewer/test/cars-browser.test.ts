import assert from "node:assert/strict";
import { after, describe, it } from "node:test";
import type { Frame, Wheel } from "../src/engine.ts";
import { example, Program, until } from "./program.ts";
import { launchBrowser, Tab } from "./tab.ts";

const browser = await launchBrowser();
after(() => browser.close());

const viewport = { width: 640, height: 400 };

/** How far a figure of the first car's first wheel has ranged. */
function rangeOf(frames: Frame[], figure: (wheel: Wheel) => number): number {
  const values = frames.flatMap(({ cars }) => cars?.[0]?.wheels.slice(0, 1).map(figure) ?? []);
  return Math.max(...values) - Math.min(...values);
}

/** The share of the middle of the picture that is painted like the first car: a strong orange, lit or shaded. */
async function paintInView(tab: Tab): Promise<number> {
  const middle = (await tab.pixels()).filter((_, i) => Math.abs((i % viewport.width) / viewport.width - 0.5) < 0.4);
  return middle.filter((pixel) => pixel >> 16 > 1.8 * ((pixel >> 8) & 0xff) + 10).length / middle.length;
}

describe("rigid-body cars in the viewer", () => {
  for (const name of ["offroad", "levelling"]) {
    it(`follows the ${name} example, whose wheels steer, spin and travel`, async () => {
      await using program = new Program([example(name), "--no-open"]);
      await using tab = await Tab.open(browser, await program.url(), viewport);
      assert.ok((await paintInView(tab)) > 0.002);
      await tab.slide("speed", 4);
      await tab.frame(({ time }) => time > 30);
      const { cars } = await tab.pause();
      assert.ok(rangeOf(tab.frames, ({ steer }) => steer) > 0.01);
      assert.ok(rangeOf(tab.frames, ({ angle }) => angle) > 3);
      assert.ok(rangeOf(tab.frames, ({ centre }) => centre[2]) > 0.02);
      assert.ok((await paintInView(tab)) > 0.002);
      assert.equal(
        await tab.page.locator(".speed").first().innerText(),
        `${Math.abs(3.6 * (cars?.[0]?.speed ?? 0)).toFixed(0)} km/h`,
      );
      assert.ok(await tab.page.locator("#demand").isHidden());
      assert.ok(await tab.page.locator("#running").isHidden());
      await tab.page.getByRole("button", { name: "Whole site" }).click();
      assert.ok((await paintInView(tab)) < 0.002);
      assert.deepEqual(tab.errors, []);
    });
  }

  it("switches a rover's levelling, resets it, and chooses which to follow", async () => {
    await using program = new Program([example("levelling"), "--no-open"]);
    await using tab = await Tab.open(browser, await program.url(), viewport);
    const index = tab.site.cars?.findIndex(({ name }) => name === "passive") ?? -1;
    const card = tab.page.getByRole("article", { name: "passive" });
    const strutsOf = (frame: Frame) => frame.cars?.[index]?.wheels.map(({ strut }) => strut) ?? [];
    assert.equal(new Set(strutsOf(await tab.frame())).size, 1);
    await tab.slide("speed", 2);
    await card.getByLabel("Levelling").check();
    await tab.frame((frame) => frame.cars?.[index]?.levelling === true && new Set(strutsOf(frame)).size > 2);
    await card.getByLabel("Levelling").uncheck();
    await tab.frame(({ cars }) => cars?.[index]?.levelling === false);
    await card.getByRole("button", { name: "Reset" }).click();
    await tab.frame(({ cars }) => cars?.[index]?.resets === 1);
    await tab.page.locator("#follow").selectOption("passive");
    await until(async () => (await tab.page.getByRole("article").count()) === 1);
    assert.ok(await card.isVisible());
  });
});

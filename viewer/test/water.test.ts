import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, describe, it } from "node:test";
import type { Triple } from "../src/engine.ts";
import { Program, scratchFolder } from "./program.ts";
import { launchBrowser, Tab } from "./tab.ts";

const [width, height] = [240, 160];

// A flooded plain. An orange spire stands in it, and far to the east a pale slab lies on the dark bed.
const file = join(scratchFolder(), "flood.toml");
writeFileSync(
  file,
  `format = 1
  [run]
  duration = 3600
  [terrain]
  size = 300
  spacing = 10
  water_level = 1.5
  [[prop]]
  kind = "cone"
  position = [0, 0]
  size = [12, 12, 60]
  fixed = true
  [[prop]]
  kind = "block"
  position = [90, 0]
  size = [20, 40, 0.3]`,
);
const program = new Program([file, "--no-open", "--step", "1"]);
const browser = await launchBrowser();
const tab = await Tab.open(browser, await program.url(), { width, height }, "&quality=medium&off=shadows,lightmap");
after(async () => {
  for (const each of [tab, browser, program]) await each[Symbol.asyncDispose]();
});

await tab.page.evaluate(() => {
  crossway.engine.send({ command: "pause" });
});
const { time: start } = await tab.frame(({ paused }) => paused);

async function picture(effects: Record<"reflection" | "refraction", boolean>): Promise<Uint32Array> {
  await tab.page.evaluate(({ reflection, refraction }) => {
    crossway.state.effects.reflection.value = reflection;
    crossway.state.effects.refraction.value = refraction;
  }, effects);
  return tab.pixels();
}

const range = (from: number, count: number) => Array.from({ length: count }, (_, i) => from + i);
const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;
const channel = (pixels: Uint32Array, x: number, y: number, shift: number) =>
  ((pixels[y * width + x] ?? 0) >> shift) & 255;

/** How much more red than blue there is in a small square, halfway down the picture. */
function warmth(pixels: Uint32Array, column: number): number {
  const excess = (x: number, y: number) => channel(pixels, x, y, 16) - channel(pixels, x, y, 0);
  return mean(range(height / 2 - 5, 10).flatMap((y) => range(column - 5, 10).map((x) => excess(x, y))));
}

/** How much warmer the water in front of the spire is than that to one side. */
async function mirrorImage(eye: Triple, reflection: boolean): Promise<number> {
  await tab.look(eye, [0, -16, 1.5]);
  const pixels = await picture({ reflection, refraction: true });
  return warmth(pixels, width / 2) - warmth(pixels, 10);
}

/** For each row, how many columns the slab takes up. */
async function edgeOfSlab(refraction: boolean): Promise<number[]> {
  const pixels = await picture({ reflection: false, refraction });
  return range(20, height - 40).map((y) => {
    const greens = range(0, width).map((x) => channel(pixels, x, y, 8));
    const between = (mean(greens.slice(0, 40)) + mean(greens.slice(-40))) / 2;
    return greens.filter((green) => green > between).length;
  });
}

const gapBetween = (one: number[], other: number[]) => mean(one.map((value, i) => Math.abs(value - (other[i] ?? 0))));

describe("water", () => {
  it("mirrors what stands in it, and more so at a grazing angle", async () => {
    const grazing = await mirrorImage([0, -56, 6], true);
    const steep = await mirrorImage([0, -44, 29.5], true);
    const switchedOff = await mirrorImage([0, -56, 6], false);
    assert.ok(grazing > 80, `the image is warmer by ${grazing}`);
    assert.ok(steep > 10 && steep < grazing / 2, `from above it is warmer by ${steep}, and not ${grazing}`);
    assert.ok(Math.abs(switchedOff) < 10, `with no reflection it is warmer by ${switchedOff}`);
  });

  it("bends a straight edge on its bed, which moves with the waves", async () => {
    await tab.look([100, -5, 9], [100, 0, 1.5]);
    const [straight, bent] = [await edgeOfSlab(false), await edgeOfSlab(true)];
    await tab.stepUntil(({ time }) => time >= start + 2);
    const [straightLater, bentLater] = [await edgeOfSlab(false), await edgeOfSlab(true)];
    assert.ok(Math.max(...straight.map((edge) => Math.abs(edge - width / 2))) <= 1, straight.join(" "));
    assert.ok(gapBetween(straight, straightLater) < 0.2);
    assert.ok(gapBetween(bent, straight) > 1, bent.join(" "));
    assert.ok(gapBetween(bent, bentLater) > 1, bentLater.join(" "));
  });

  it("draws no passes of its own at low quality", async () => {
    const callsAt = async (quality: "low" | "medium", effects: boolean) => {
      await tab.page.evaluate((value) => (crossway.state.quality.value = value), quality);
      await picture({ reflection: effects, refraction: effects });
      return tab.page.evaluate(() => crossway.picture.drawCalls);
    };
    await tab.look([0, -56, 6], [0, -16, 1.5]);
    assert.ok((await callsAt("medium", true)) > (await callsAt("medium", false)));
    assert.equal(await callsAt("low", true), await callsAt("low", false));
    assert.deepEqual(tab.errors, []);
  });
});

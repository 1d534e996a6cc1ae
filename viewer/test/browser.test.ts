import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, describe, it } from "node:test";
import type { Frame } from "../src/engine.ts";
import { lampColours } from "../src/picture/lamps.ts";
import { example, freePort, patienceMs, Program, scratchFolder, until } from "./program.ts";
import { launchBrowser, placesOf, Tab } from "./tab.ts";

const browser = await launchBrowser();
after(() => browser.close());

const crossroads = (...args: string[]) => new Program([example("crossroads"), "--no-open", ...args]);

/** Where in the picture the pixels of a lit green lamp are. */
const greenPixels = async (tab: Tab) => placesOf(await tab.pixels(), lampColours.green);

describe("the viewer", () => {
  it("pauses, steps and resumes the engine", async () => {
    await using program = crossroads("--step", "0.5");
    await using tab = await Tab.open(browser, await program.url());
    const { time } = await tab.pause();
    await tab.page.getByRole("button", { name: "Step" }).click();
    assert.equal((await tab.frame((frame) => frame.time > time)).time, time + 0.5);
    await tab.page.keyboard.press(".");
    assert.equal((await tab.frame((frame) => frame.time > time + 0.5)).time, time + 1);
    await tab.page.keyboard.press(" ");
    assert.equal((await tab.frame((frame) => frame.time > time + 2)).paused, false);
  });

  it("sets the engine's speed and demand, and shows its clock and counts", async () => {
    await using program = crossroads();
    await using tab = await Tab.open(browser, await program.url());
    await tab.slide("speed", 6);
    // Ten minutes: more than a test would wait for at the old speed.
    assert.equal((await tab.frame((frame) => frame.time > 600)).speed, 64);
    await tab.slide("demand", 0);
    const empty = await tab.frame((frame) => frame.bodies.length + frame.waiting === 0);
    assert.equal((await tab.frame((frame) => frame.time > empty.time + 60)).arrived, empty.arrived);
    await tab.slide("demand", 3);
    await tab.frame((frame) => frame.bodies.length > 80);

    const { time, bodies, arrived } = await tab.pause();
    const text = (id: string) => tab.page.locator(`#${id}`).innerText();
    const shownTime = (await text("clock")).split(":").reduce((total, part) => 60 * total + Number(part), 0);
    assert.ok(Math.abs(shownTime - time) < 0.01);
    assert.equal(await text("running"), String(bodies.length));
    assert.equal((await text("arrived")).replace(/\D/g, ""), String(arrived));
    // A drawer that is shut is not kept up to date.
    await tab.press("Traffic");
    await tab.text("#demand-value", /^300%$/);
    assert.deepEqual([await text("speed-value"), await text("demand-value")], ["64×", "300%"]);
  });

  it("draws vehicles that move, moves its camera, and asks nothing of any other origin", async () => {
    // One long phase, so that only vehicles can change the picture.
    await using program = crossroads("--step", "1", "--set", "signal.centre.green=5000");
    await using tab = await Tab.open(browser, await program.url());
    await tab.slide("speed", 4);
    await tab.frame((frame) => frame.time > 40);
    const { time } = await tab.pause();
    const closeUp = await tab.draw();
    await tab.page.mouse.move(450, 250);
    await tab.page.mouse.down();
    await tab.page.mouse.move(550, 280);
    await tab.page.mouse.up();
    assert.ok((await tab.draw()) !== closeUp);
    await tab.page.getByRole("button", { name: "Whole site" }).click();
    const overview = await tab.draw();
    assert.ok(overview !== closeUp);
    assert.ok((await tab.draw()) === overview);

    await tab.page.getByRole("button", { name: "Step" }).click();
    await tab.frame((frame) => frame.time > time);
    await until(async () => (await tab.draw()) !== overview);
    assert.deepEqual(
      [...new Set(tab.requests.map((request) => new URL(request).host))],
      [new URL(tab.page.url()).host],
    );
    assert.deepEqual(tab.errors, []);
  });

  it("keeps drawing by itself", async () => {
    await using program = crossroads();
    await using page = await browser.newPage({ viewport: { width: 320, height: 200 } });
    await page.goto(await program.url());
    const pictures = new Set<string>();
    const style = ".card, #banner { display: none !important }";
    await until(
      async () => pictures.add((await page.screenshot({ style, timeout: patienceMs })).toString("base64")).size > 3,
    );
    assert.equal(await page.locator("#banner").isHidden(), true);
  });

  it("draws signals that change", async () => {
    await using program = crossroads("--demand-scale", "0");
    await using tab = await Tab.open(browser, await program.url());
    const hasGreen = (frame: Frame) => frame.aspects.flat().includes("green");
    const firstGreen = (await tab.pauseWhen(hasGreen)).aspects.flat().indexOf("green");
    const before = new Set(await greenPixels(tab));
    assert.ok(before.size > 0);
    await tab.slide("speed", 3);
    await tab.play();
    await tab.pauseWhen((frame) => frame.aspects.flat()[firstGreen] === "red" && hasGreen(frame));
    const later = await greenPixels(tab);
    assert.ok(later.length > 0);
    assert.ok(later.every((pixel) => !before.has(pixel)));
  });

  it("stops at the end of the run, and says so", async () => {
    await using program = crossroads("--duration", "2");
    await using tab = await Tab.open(browser, await program.url());
    assert.ok(await tab.page.getByRole("button", { name: "Finished" }).isDisabled());
    assert.equal(await tab.page.locator("#clock").innerText(), "0:00:02.0");
  });

  it("says when the engine is gone, reconnects, and shows names as text", async () => {
    const port = await freePort();
    await using first = crossroads("--port", port);
    await using tab = await Tab.open(browser, await first.url());
    assert.equal(await first.interrupt(), 0);
    await tab.page.getByText("The engine is not running").waitFor();
    assert.ok(await tab.page.getByRole("button", { name: "Step" }).isDisabled());

    await using second = crossroads("--port", port, "--set", 'name="<b>High Street</b>"');
    await second.url();
    await tab.page.locator("#banner").waitFor({ state: "hidden" });
    assert.equal(await tab.page.getByRole("heading", { level: 1 }).innerText(), "<b>High Street</b>");
  });

  it("shows why a scenario was refused", async () => {
    const file = join(scratchFolder(), "refused.toml");
    const junction = '[[junction]]\nid = "centre"\nposition = [0, 0]\narms = ["north", "east", "south"]';
    writeFileSync(
      file,
      `format = 1\n${junction}\n[[flow]]\nid = "lost"\nper_hour = 9\nroute = ["north", "<b>mill</b>"]\n`,
    );
    const port = await freePort();
    const page = await browser.newPage();
    await using program = new Program([file, "--no-open", "--port", port]);
    await until(() => program.stderr.includes("fix:"));
    await page.goto(`http://127.0.0.1:${port}/`);
    const message = await page.getByRole("alert").innerText();
    assert.match(message, /refused\.toml:\d+: .*<b>mill<\/b>/);
    assert.equal(await program.ended, 2);
    assert.equal(program.stderr, `error: ${message}\n`);
  });
});

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, describe, it } from "node:test";
import { carAt, seatOf } from "../src/guests.ts";
import { driverOf, gameWhen, ramParkedCar, setSpeed, startRound } from "./game-player.ts";
import { faultsInLayout } from "./layout.ts";
import { example, freePort, Program, scratchFolder, until } from "./program.ts";
import { launchBrowser, Tab } from "./tab.ts";

const browser = await launchBrowser();
after(() => browser.close());

/** Level and open, with a round that is long enough for many tries. */
const yard = join(scratchFolder(), "yard.toml");
writeFileSync(
  yard,
  `format = 1
name = "<b>Yard</b>"
[terrain]
size = 260
spacing = 4
surface = "tarmac"
[game]
cars = ["hatchback", "van"]
opponents = 0
round_seconds = 240
`,
);

const viewport = { width: 900, height: 640 };
const open = async (program: Program, options = {}) =>
  Tab.open(browser, await program.url(), viewport, "&quality=low&off=lightmap", options);
const chosen = (tab: Tab) => tab.page.locator("#game-menu [aria-pressed=true]").allTextContents();

async function pressKeys(tab: Tab, ...keys: string[]): Promise<void> {
  for (const key of keys) await tab.page.keyboard.press(key);
}

/** Only the game's own notes are given an end. */
const countNotes = (tab: Tab) =>
  tab.page.evaluate(() => {
    OscillatorNode.prototype.stop = () => void performance.mark("note");
  });
const notesOf = (tab: Tab) => tab.page.evaluate(() => performance.getEntriesByName("note").length);

describe("the game in a browser", () => {
  it("is played from the menu to the results by two tabs, and keeps the best score", async () => {
    await using program = new Program([yard, "--no-open"]);
    await using tab = await open(program);
    await tab.text("#game-menu h2", /^<b>Yard<\/b>$/);
    await tab.text("#game-players", /^You\s+Hatchback$/);
    await tab.text("#game-best", /^None yet/);
    for (const id of ["status", "transport", "cameras"]) assert.ok(await tab.page.locator(`#${id}`).isHidden());
    await using parked = await open(program);
    await parked.page.getByRole("button", { name: "Van" }).click();
    await tab.text("#game-players", /^You\s+Hatchback\s+Player 2\s+Van$/);

    for (const each of [tab, parked]) await countNotes(each);
    await pressKeys(tab, "m");
    await startRound(tab);
    await tab.text("#game-score", /^0$/);
    await ramParkedCar(tab);
    await parked.text("#game-rammed", /^Rammed by Player 1$/);
    await tab.text("#game-scored", /^\+\d+\s+You rammed Player 2$/);
    await tab.text("#game-standings", /^1\s+You\s+[1-9]\d+\s+2\s+Player 2\s+0$/);
    assert.ok((await notesOf(tab)) >= 3);
    assert.equal(await notesOf(parked), 0);

    await setSpeed(tab, 64);
    const { players, hits } = await gameWhen(tab, ({ phase }) => phase === "results");
    const score = hits.reduce((sum, { points }) => sum + points, 0);
    assert.deepEqual(
      players.map((player) => player.score),
      [score, 0],
    );
    await tab.text("#game-results h2", /^You win!$/);
    await parked.text("#game-results h2", /^Player 1 wins$/);
    await tab.text("#game-results tbody", new RegExp(`^1\\s+You\\s+Hatchback\\s+${hits.length}\\s+${score}\\s+2\\s`));
    assert.ok(await tab.page.getByText("A new best score!").isVisible());
    assert.ok(await parked.page.getByText("A new best score!").isHidden());

    // The other tab keeps the results on show, and they must not count again.
    await tab.page.reload();
    await tab.press("Menu");
    await tab.text("#game-best", new RegExp(`^${score}\\s+Hatchback`));
    assert.equal(await tab.page.locator("#game-best li").count(), 1);
    await tab.press("Hard");
    await tab.text("#game-best", /^None yet/);
    assert.deepEqual([...tab.errors, ...parked.errors], []);
  });

  it("offers Join during a round, and pauses, restarts and ends it for both tabs", async () => {
    await using program = new Program([yard, "--no-open"]);
    await using tab = await open(program);
    await startRound(tab);
    await using late = await open(program);
    await late.text("#game-standings", /^1\s+Player 1\s+0$/);
    await late.press("Join");
    const driver = await driverOf(late);
    await late.frame((frame) => seatOf(frame, driver) !== undefined);
    await tab.text("#game-standings", /Player 2/);

    await pressKeys(tab, "Escape");
    const { time } = await tab.frame(({ paused }) => paused);
    await late.page.getByRole("dialog", { name: "Paused" }).waitFor();
    assert.equal((await late.frame()).time, time);
    await late.press("Resume");
    await tab.page.locator("#game-pause").waitFor({ state: "hidden" });
    await tab.frame((frame) => frame.time > time);

    await tab.press("Pause");
    await tab.page.locator("#game-pause").waitFor();
    await pressKeys(tab, "ArrowDown", "Enter");
    const again = await gameWhen(late, ({ round, phase }) => round === 2 && phase === "playing");
    assert.equal(again.players.length, 2);

    await setSpeed(tab, 64);
    await tab.text("#game-results h2", /^Nobody scored$/);
    await tab.text("#game-results tbody", /^=1\s+You.*\s+=1\s+Player 2/s);
    await setSpeed(tab, 1);
    await late.press("Play again");
    await tab.press("Pause");
    await tab.press("Menu");
    await late.page.locator("#game-menu").waitFor();
    assert.equal((await gameWhen(tab, ({ phase }) => phase === "menu")).round, 3);
    assert.deepEqual([...tab.errors, ...late.errors], []);
  });

  it("remembers what keys and a gamepad choose, joins a new engine, and leads to other examples", async () => {
    const options = [yard, "--no-open", "--port", await freePort()];
    await using first = new Program(options);
    await using tab = await open(first);
    await tab.text("#game-players", /You/);
    await pressKeys(tab, "ArrowUp", "ArrowLeft", "ArrowUp", "ArrowRight", "ArrowUp", "ArrowRight", "ArrowRight");
    const wanted = ["2", "Hard", "3 min"];
    assert.deepEqual((await chosen(tab)).slice(1), wanted);
    await tab.page.reload();
    await tab.text("#game-players", /You/);
    assert.deepEqual((await chosen(tab)).slice(1), wanted);

    await first.interrupt();
    await tab.page.locator("#game-menu").waitFor({ state: "hidden" });
    await using second = new Program(options);
    await second.url();
    await tab.page.locator("#game-menu").waitFor();
    await tab.text("#game-players", /You/);

    const holdPad = (held: number) =>
      tab.page.evaluate((index) => {
        const buttons = Array.from({ length: 16 }, (_, i) => ({ pressed: i === index, value: Number(i === index) }));
        navigator.getGamepads = () => [{ connected: true, mapping: "standard", buttons, axes: [0, 0] } as never];
      }, held);
    await holdPad(9);
    const { players, difficulty, seconds } = await gameWhen(tab, ({ phase }) => phase !== "menu");
    assert.deepEqual([players.length, difficulty, seconds], [3, "hard", 180]);
    await holdPad(-1);
    await tab.press("Pause");
    await tab.page.locator("#game-pause").waitFor();
    await holdPad(12);
    await tab.text("#game-pause :focus", /^Menu$/);
    await holdPad(0);

    await tab.press("Other examples");
    await tab.press("Off road");
    await tab.page.locator("#status").waitFor();
    await tab.text("#name", /^Off road$/);
    assert.equal(await tab.page.locator("#game > *").count(), 0);
  });

  it("starts a round on the island, with a timer, a map and names", async () => {
    await using program = new Program([example("island"), "--no-open"]);
    await using tab = await open(program);
    await tab.text("#game-players", /You/);
    // So slow that the countdown cannot be missed.
    await setSpeed(tab, 0.02);
    await pressKeys(tab, "Enter");
    await tab.text("#game-count", /^[123]$/);
    await tab.text("#game-timer", /^2:00$/);
    assert.equal(await tab.page.locator("#game-standings li").count(), 4);
    await tab.draw();
    const names = await tab.page.locator("#game-tags .driver").allTextContents();
    const { players } = await gameWhen(tab, ({ phase }) => phase === "countdown");
    assert.ok(names.length > 0 && names.every((name) => players.some((each) => each.name === name && !each.driver)));

    const map = () => tab.page.locator("#game-map").evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
    const before = await map();
    await setSpeed(tab, 1);
    await tab.page.keyboard.down("w");
    const driver = await driverOf(tab);
    await tab.frame((frame) => (carAt(frame, seatOf(frame, driver)?.car ?? -1)?.speed ?? 0) > 3);
    await tab.text("#game-timer", /^[01]:\d\d$/);
    await until(async () => (await map()) !== before);
    assert.deepEqual(tab.errors, []);
  });

  it("fits a phone held either way, and keeps still for one who asks for that", async () => {
    await using program = new Program([yard, "--no-open"]);
    await using tab = await open(program, { isMobile: true, hasTouch: true, reducedMotion: "reduce" });
    await tab.page.setViewportSize({ width: 360, height: 640 });
    await tab.page.getByRole("button", { name: "7", exact: true }).tap();
    await setSpeed(tab, 0.02);
    await tab.page.getByRole("button", { name: "Start" }).tap();
    await tab.page.locator("#cockpit").waitFor();
    await tab.text("#game-count", /^[123]$/);
    const motion = await tab.page.evaluate(() => {
      const figure = document.querySelector("#game-count span");
      return figure && getComputedStyle(figure).animationName;
    });
    assert.equal(motion, "none");
    // A game hides these three of the driver's buttons.
    const absent = ["Autopilot", "Pause", "Leave the car"].map((name) => `${name} is hard to press`);
    assert.deepEqual(await tab.page.evaluate(faultsInLayout), absent);
    await tab.page.setViewportSize({ width: 640, height: 340 });
    assert.deepEqual(await tab.page.evaluate(faultsInLayout), absent);
    await tab.page.getByRole("button", { name: "Pause" }).tap();
    await tab.page.getByRole("button", { name: "Menu" }).tap();
    await tab.page.locator("#game-menu").waitFor();
  });

  it("says so when the run reaches its duration", async () => {
    await using program = new Program([yard, "--no-open", "--duration", "1000"]);
    await using tab = await Tab.open(browser, await program.url(), viewport, "&quality=low&off=lightmap");
    await setSpeed(tab, 1000);
    await tab.text("#banner", /reached its duration/);
  });
});

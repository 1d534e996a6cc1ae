import assert from "node:assert/strict";
import { after, it } from "node:test";
import { inks } from "../src/picture/overlays/inks.ts";
import { faultsInLayout } from "./layout.ts";
import { example, Program, until } from "./program.ts";
import { launchBrowser, placesOf, Tab } from "./tab.ts";

const browser = await launchBrowser();
after(() => browser.close());

it("shows a view-only link a feed that goes stale and a closed lane, and only the control link controls", async () => {
  await using program = new Program([example("four-phase"), "--no-open", "--share", "--stale-after", "1"]);
  const [, control = "", view = ""] = await until(() => /token=(\w+)\n.*token=(\w+)\n/.exec(program.stdout));
  const url = await program.url();
  const name = "<img src=x> cabinet";
  const push = async (message: object) => {
    const body = JSON.stringify({ feed: name, ...message });
    return (await fetch(`${url}api/v1/messages?token=${control}`, { method: "POST", body })).status;
  };
  await using tab = await Tab.open(browser, url, undefined, `&quality=low&off=lightmap&token=${view}`);
  const { page } = tab;
  await tab.look([35, -55, 55], [0, 12, 0]);
  const inked = async () => {
    const pixels = await tab.pixels();
    return [inks.caution, inks.fixed].map((ink) => placesOf(pixels, ink).length > 200);
  };

  assert.equal(await tab.text("#view-only"), "View only");
  for (const id of ["feeds", "drive", "edit", "scenario"]) assert.ok(await page.locator(`#${id}`).isHidden(), id);
  for (const id of ["pause", "speed", "demand", "time-of-day"])
    assert.ok(await page.locator(`#${id}`).isDisabled(), id);
  assert.deepEqual(await inked(), [false, false]);

  const green = { type: "signal", groups: { NBT: "green", SBT: "green" } };
  assert.equal(await push({ type: "closure", road: "north", lane: 1, id: "works" }), 200);
  assert.equal(await push({ type: "closure", road: "north", lane: 1, id: "works" }), 200);
  assert.equal(await push({ type: "signal", groups: 7 }), 400);
  assert.equal(await push(green), 200);
  const stale = await tab.text("#feeds", /Stale[^]*back on its own plan[^]*Closed lanes: 1/);
  assert.match(stale, /2\staken · 0\slate · 1\srepeated · 1\smalformed/);
  assert.equal(await page.locator("#feeds h2").textContent(), name);
  assert.deepEqual(await inked(), [true, true]);
  // Only Drive and Edit are out of reach, as they should be.
  assert.deepEqual(await page.evaluate(faultsInLayout), [" is hard to press", "Edit is hard to press"]);

  assert.equal(await push({ ...green, period: 600 }), 200);
  assert.equal(await push({ type: "closure", road: "north", lane: 1, closed: false, period: 600 }), 200);
  await tab.text("#feeds", /^(?![^]*Closed)[^]*Live[^]*Controls/);
  assert.deepEqual(await inked(), [false, false]);
  assert.deepEqual(tab.errors, []);

  await page.goto(page.url().replace(view, control));
  await tab.pause();
  const editor = page.waitForEvent("websocket", (socket) => socket.url().includes("/edit"));
  const draft = editor.then((socket) => socket.waitForEvent("framereceived"));
  await tab.press("Edit");
  assert.match(String((await draft).payload), /^\{"draft"/);
});

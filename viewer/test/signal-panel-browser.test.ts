import assert from "node:assert/strict";
import { after, describe, it } from "node:test";
import type { Pair } from "../src/edit/messages.ts";
import { states } from "../src/edit/signals/picture.ts";
import { User } from "./editor-user.ts";
import { example, Program, scratchFolder, until } from "./program.ts";
import { launchBrowser, placesOf } from "./tab.ts";

const browser = await launchBrowser();
after(() => browser.close());

const highlight = 0xff4df0;
/** On the crossroads, a place that only that movement passes. */
const onKerbLaneFromEast: Pair = [0, 5.25];
const onWestCrosswalk: Pair = [-15, 0];

describe("the signal panel", () => {
  it("takes movements from clicks on the junction, explains a conflict, and has its times dragged", async () => {
    await using program = new Program([example("crossroads"), "--no-open"], process.env, {
      command: "edit",
      cwd: scratchFolder(),
    });
    await using user = await User.arrive(browser, await program.url());
    const { tab } = user;
    const panel = tab.page.locator("#edit-signal");
    const stream = (name: string) => panel.getByRole("button", { name, exact: true });
    const hasState = (name: string, state: string) =>
      until(async () => (await stream(name).getAttribute("data-state")) === state);

    await user.click([0, 0]);
    await tab.text("#edit-signal output", /^Cycle 69 s$/);
    await tab.press("Phase 1");
    await tab.page.evaluate(() => crossway.settle());
    const shown = await tab.pixels();
    for (const state of ["protected", "permitted", "conflict"] as const)
      assert.ok(placesOf(shown, parseInt(states[state].colour.slice(1), 16)).length > 100, state);
    assert.equal(placesOf(shown, highlight).length, 0);

    await user.click(onKerbLaneFromEast);
    await tab.text("#edit-signal .conflict", /^east straight on conflicts with (north|south) /);
    assert.ok(placesOf(await tab.pixels(), highlight).length > 100);
    assert.equal(user.requests.length, 0);

    // It has to walk some time, and the other phase drives over it.
    await user.edit(() => user.click(onWestCrosswalk));
    await tab.text("#edit-signal .advice p", /^west crosswalk goes in phase 2\.$/);
    await user.key("Control+z");
    await hasState("west crosswalk", "protected");

    await user.edit(() => stream("north left turn").click());
    await tab.text("#edit-signal .advice p", /^north left turn goes in phase 2\.$/);
    await stream("south left turn").focus();
    await user.key("Enter");
    await tab.text("#edit-signal .advice p", /^south left turn goes in phase 2\.$/);
    await tab.press("Phase 2");
    await hasState("north left turn", "protected");
    await tab.text("#edit-signal output", /^Cycle 83.5 s$/);

    const green = panel.getByRole("slider", { name: "Phase 2: Green" });
    const box = await green.boundingBox();
    assert.ok(box);
    await user.edit(async () => {
      await tab.page.mouse.move(box.x + box.width / 2, box.y + box.height / 2);
      await tab.page.mouse.down();
      await tab.page.mouse.move(box.x + box.width / 2 + 25, box.y, { steps: 5 });
      await tab.page.mouse.up();
    });
    const dragged = Number(user.requests.at(-1)?.value);
    assert.ok(dragged > 15 && dragged < 25, String(dragged));
    await panel.getByRole("slider", { name: "Yellow", exact: true }).focus();
    await user.key("ArrowRight");
    await tab.text("#edit-signal output", new RegExp(`^Cycle ${74 + dragged} s$`));

    await user.edit(() => tab.press("Back to automatic"));
    await tab.text("#edit-signal .plan .note", /^Automatic/);
    assert.deepEqual(tab.errors, []);
  });
});

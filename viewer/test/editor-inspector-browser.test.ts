import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { apart } from "../src/edit/canvas/plane.ts";
import { User } from "./editor-user.ts";
import { Program, scratchFolder, until } from "./program.ts";
import { launchBrowser } from "./tab.ts";

const scenario = `format = 1
terrain = { surface = "grass", size = 200, drape = true }
road = [{ id = "main", from = [-90, 60], to = [90, 60] }]
building = [{ id = "<b>shed", position = [40, 61], size = 6 }]
course = [{ id = "lane", points = [[-30, -20], [30, -20]] }]
car = [{ id = "mine", position = [0, 10] }]
scatter = [{ id = "woods", kind = "tree", count = 5 }]
`;

await test("the inspector follows links and findings, picks on the site, and keeps what is being typed", async () => {
  const file = join(scratchFolder(), "site.toml");
  writeFileSync(file, scenario);
  await using program = new Program([file, "--no-open"], process.env, { command: "edit" });
  await using browser = await launchBrowser();
  await using user = await User.arrive(browser, await program.url());
  const { tab } = user;
  const heading = (fits: RegExp) => tab.text("#edit-inspector h2", fits);
  const field = (name: string) => tab.page.locator("#edit-inspector").getByLabel(name, { exact: true });

  await tab.press("woods");
  await heading(/^Scatter woods$/);
  await field("How many").fill("12");
  writeFileSync(file, scenario.replace("count = 5", "count = 6, height = 5"));
  await until(async () => (await field("Height").inputValue()) === "5");
  assert.equal(await field("How many").inputValue(), "12");
  await tab.page.keyboard.press("Escape");
  assert.equal(await field("How many").inputValue(), "6");
  await tab.press("Back");
  await heading(/^Site/);

  await user.click([0, 10]);
  await heading(/^Car mine$/);
  await tab.press("Give it a path");
  await user.edit(() => user.click([10, -20]));
  assert.ok(apart(user.handles("car")[0]?.at ?? [0, 0], [-30, -20]) < 1);

  await tab.page.locator("#edit-findings").getByRole("button", { name: "<b>shed" }).click();
  await heading(/^Building <b>shed$/);
  await user.camera("2");
  assert.ok(apart(await user.pixelOf([40, 61]), [640, 360]) < 30);
  assert.deepEqual(tab.errors, []);
});

// The steps of docs/tutorial.md, for its test and for its pictures.

import assert from "node:assert/strict";
import type { User } from "./editor-user.ts";

/** Comes at each moment that is worth a picture. */
export type Pause = (name: string) => Promise<void>;

export async function drawCrossroads(user: User, pause?: Pause): Promise<void> {
  await user.take("Road");
  await user.click([-120, -25]);
  await user.edit(() => user.doubleClick([90, -25]));
  await user.click([0, 85]);
  await user.point([0, -75]);
  await pause?.("roads");
  await user.click([0, -75]);
  await user.key("Enter");
}

export async function signalise(user: User, pause?: Pause): Promise<void> {
  const { page } = user.tab;
  await user.take("Select");
  await user.click([0, -25]);
  const control = page.locator("#edit-inspector [data-key=control] select");
  await user.edit(async () => {
    await control.click();
    await page.keyboard.type("si");
    await page.keyboard.press("Enter");
  });
  await pause?.("signal");
}

export async function layFootpaths(user: User, pause?: Pause): Promise<void> {
  await user.take("Footpath");
  await user.click([35, -5], [65, -5], [80, 25], [50, 45], [22, 25]);
  await user.edit(() => user.click([35, -5]));
  await user.click([65, -5], [65, -45], [35, -45]);
  await user.point([35, -5]);
  await pause?.("footpath");
  await user.edit(() => user.click([35, -5]));
}

export const summit: [number, number] = [-70, 30];

export async function raiseHill(user: User): Promise<void> {
  await user.take("Terrain");
  const [x, y] = summit;
  for (const half of [12, 8, 4]) await user.edit(() => user.drag([x - half, y], [x + half, y]));
}

export async function sendCar(user: User, pause?: Pause): Promise<void> {
  await user.take("Car path");
  await user.click([-115, 35], summit, [-28, 35], [-35, 75], [-105, 75]);
  await user.edit(() => user.click([-115, 35]));
  await user.take("Car");
  const { points = [] } = user.draft.outline.lines.find(({ role }) => role === "course") ?? {};
  const farSide = points.find(([x, y]) => x < -70 && y > 60) ?? assert.fail("the car path was not drawn");
  await user.edit(() => user.click(farSide));
  await pause?.("hill");
}

export async function saveAs(user: User, name: string): Promise<void> {
  const { keyboard } = user.tab.page;
  await keyboard.press("Control+s");
  await keyboard.type(name);
  assert.equal((await user.attempt(() => keyboard.press("Enter"))).refusal, undefined);
}

export async function buildSite(user: User, pause?: Pause): Promise<void> {
  for (const step of [drawCrossroads, signalise, layFootpaths, raiseHill, sendCar]) await step(user, pause);
}

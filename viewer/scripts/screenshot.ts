// Makes the pictures in the README and the docs: npm run screenshot [-- NAME...]

import { join } from "node:path";
import type { Browser } from "playwright-core";
import { example, Program, root } from "../test/program.ts";
import { launchBrowser, Tab } from "../test/tab.ts";

/** `moment` is in seconds into the run. */
async function photograph(browser: Browser, name: string, moment: number, ...args: string[]): Promise<void> {
  const wanted = process.argv.slice(2);
  if (wanted.length > 0 && !wanted.includes(name)) return;
  await using program = new Program([example(name), "--no-open", ...args]);
  await using tab = await Tab.open(browser, await program.url(), { width: 1120, height: 630 });
  await tab.slide("speed", 4);
  await tab.frame(({ time }) => time > moment - 12);
  await tab.slide("speed", 0);
  await tab.frame(({ time }) => time > moment - 2);
  // The last stretch goes step by step, so that the picture is the same each time.
  await tab.pause();
  await tab.stepUntil(({ time }) => time >= moment);
  // Off the button, which would be drawn as hovered.
  await tab.page.mouse.move(0, 0);
  await tab.draw();
  await tab.page.screenshot({ path: join(root, `docs/images/${name}.png`) });
}

await using browser = await launchBrowser();
// Both roads have had a green, and a queue is moving off.
await photograph(browser, "crossroads", 146, "--demand-scale", "1.5");
// People have the walk signal, and left turns move up into their waiting areas.
await photograph(browser, "four-phase", 240);
await photograph(browser, "offroad", 30);
await photograph(browser, "levelling", 30);

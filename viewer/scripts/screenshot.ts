// Makes the picture in the README: npm run screenshot

import { join } from "node:path";
import { example, Program, root } from "../test/program.ts";
import { launchBrowser, Tab } from "../test/tab.ts";

/** Seconds into the run: both roads have had a green, and a queue is moving off. */
const moment = 146;

await using browser = await launchBrowser();
await using program = new Program([example("crossroads"), "--no-open", "--demand-scale", "1.5"]);
await using tab = await Tab.open(browser, await program.url(), { width: 1120, height: 630 });
await tab.slide("speed", 4);
await tab.frame(({ time }) => time > moment - 8);
await tab.slide("speed", 0);
await tab.frame(({ time }) => time > moment - 2);
// The last stretch goes step by step, so that the picture is the same each time.
for (let { time } = await tab.pause(); time < moment;) {
  await tab.page.keyboard.press(".");
  ({ time } = await tab.frame((frame) => frame.time > time));
}
// Off the button, which would be drawn as hovered.
await tab.page.mouse.move(0, 0);
await tab.draw();
await tab.page.screenshot({ path: join(root, "docs/images/crossroads.png") });

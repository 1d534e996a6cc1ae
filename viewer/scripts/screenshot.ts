// Makes the README's gallery, and the pictures in the docs: npm run screenshot [-- NAME...]

import { join } from "node:path";
import type { Browser } from "playwright-core";
import type { Triple } from "../src/engine.ts";
import { example, Program, root } from "../test/program.ts";
import { launchBrowser, Tab } from "../test/tab.ts";

interface Picture {
  example: string;
  /** Seconds into the run. */
  moment: number;
  options?: string[];
  /** Added to the page's address. */
  query?: string;
  /** The eye, and what it looks at. */
  look?: [Triple, Triple];
  arrange?: (tab: Tab) => Promise<void>;
}

const pictures: Record<string, Picture> = {
  crossroads: { example: "crossroads", moment: 146, options: ["--demand-scale", "1.5"] },
  street: {
    example: "four-phase",
    moment: 240,
    query: "&embed",
    look: [
      [22, -30, 5],
      [0, 0, 1],
    ],
  },
  night: { example: "roundabout", moment: 120, options: ["--set", "run.clock_start=21:00:00"], query: "&embed" },
  tools: {
    example: "four-phase",
    moment: 240,
    query: "&show=lanes,stopZones,labels",
    arrange: async (tab) => {
      await tab.select("junction", tab.site.junctions?.findIndex(({ hasSignal }) => hasSignal) ?? 0);
    },
  },
  offroad: { example: "offroad", moment: 30, query: "&embed" },
  levelling: { example: "levelling", moment: 30 },
};

async function photograph(browser: Browser, name: string, picture: Picture): Promise<void> {
  const { moment, options = [], query = "", look, arrange } = picture;
  await using program = new Program([example(picture.example), "--no-open", ...options]);
  const url = await program.url();
  await using controls = await Tab.open(browser, url);
  await controls.slide("speed", 5);
  await controls.frame(({ time }) => time > moment - 20);
  await controls.slide("speed", 2);
  await controls.frame(({ time }) => time > moment - 6);
  await controls.slide("speed", 0);
  await controls.frame(({ time }) => time > moment - 2);
  // The last stretch goes step by step, so that the picture is the same each time.
  await controls.pause();
  await controls.stepUntil(({ time }) => time >= moment);

  await using tab = await Tab.open(browser, url, { width: 1280, height: 720 }, `&quality=high${query}`);
  if (look) await tab.look(...look);
  await arrange?.(tab);
  await tab.photograph(join(root, `docs/images/${name}.jpg`));
}

const wanted = process.argv.slice(2);
await using browser = await launchBrowser();
for (const [name, picture] of Object.entries(pictures)) {
  if (wanted.length === 0 || wanted.includes(name)) await photograph(browser, name, picture);
}

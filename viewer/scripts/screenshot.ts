// Makes the README's gallery, and the pictures in the docs: npm run screenshot [-- NAME...]

import { join } from "node:path";
import type { Browser } from "playwright-core";
import { apart } from "../src/edit/canvas/plane.ts";
import type { Triple } from "../src/engine.ts";
import { buildSite, saveAs, summit } from "../test/editor-steps.ts";
import { User } from "../test/editor-user.ts";
import { chaseRival, setSpeed, startRound } from "../test/game-player.ts";
import { example, Program, root, scratchFolder } from "../test/program.ts";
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
  driving: {
    example: "crossroads",
    moment: 100,
    options: ["--demand-scale", "1.5"],
    look: [
      [-70, -40, 30],
      [-70, -2, 0],
    ],
    arrange: async (tab) => {
      await tab.press("Drive");
      await tab.press("Autopilot");
      await tab.pauseWhen(({ guests }) => Math.abs(guests?.[0]?.position[0] ?? 99) < 32);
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

/** A round cannot be photographed paused, so the engine crawls instead. */
async function photographRound(browser: Browser): Promise<void> {
  await using program = new Program([example("island"), "--no-open", "--set", "game.opponents=5"]);
  await using tab = await Tab.open(browser, await program.url(), { width: 1280, height: 720 }, "&quality=high");
  // The first picture sets off the bake, which would otherwise outlast the moment.
  await tab.draw();
  await tab.page.evaluate(() => crossway.settle());
  await startRound(tab);
  await chaseRival(tab);
  await setSpeed(tab, 0.01);
  await tab.photograph(join(root, "docs/images/island.jpg"));
}

async function photographTutorial(browser: Browser): Promise<void> {
  await using program = new Program(["--no-open"], process.env, { command: "edit", cwd: scratchFolder() });
  await using user = await User.arrive(browser, await program.url(), "&quality=high&off=lightmap");
  const { tab } = user;
  const take = (name: string) => tab.photograph(join(root, `docs/images/tutorial-${name}.jpg`));
  const lookClosely = async (name: string, eye: Triple, target: Triple) => {
    await tab.look(eye, target);
    await take(name);
  };
  const catchCar = async () => {
    await user.take("Terrain");
    await tab.pauseWhen(
      ({ cars }) => cars?.[0] !== undefined && apart(cars[0].position, [summit[0] - 12, summit[1]]) < 8,
    );
    await tab.look([-78, -42, 24], [-68, 38, 1]);
    await user.point(summit);
    await take("hill");
    await tab.play();
  };
  const home = await tab.page.evaluate((): [Triple, Triple] => [
    [0, -0.01, crossway.picture.orbit.distance],
    crossway.lookedAt(),
  ]);
  await buildSite(user, async (name) => {
    if (name === "signal") await lookClosely(name, [12, -80, 50], [4, -27, 0]);
    else if (name === "hill") await catchCar();
    else return take(name);
    await tab.look(...home);
    await user.camera("2");
  });
  await saveAs(user, "my-site");
  await tab.press("Done");
  const { time: start } = await tab.frame();
  await tab.slide("speed", 4);
  await tab.frame(({ time }) => time > start + 90);
  await tab.slide("speed", 0);
  await lookClosely("running", [70, -135, 75], [0, -2, 0]);
}

const wanted = process.argv.slice(2);
await using browser = await launchBrowser();
for (const [name, picture] of Object.entries(pictures)) {
  if (wanted.length === 0 || wanted.includes(name)) await photograph(browser, name, picture);
}
if (wanted.length === 0 || wanted.includes("island")) await photographRound(browser);
if (wanted.length === 0 || wanted.includes("tutorial")) await photographTutorial(browser);

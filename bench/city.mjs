// What the viewer costs on a make-grid city, which comes in tiles and whose frames hold only what the camera sees.
/* global crossway, performance, probe, setTimeout */
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { Program } from "../viewer/test/program.ts";
import { launchBrowser } from "../viewer/test/tab.ts";
import { execute, figure, median, printTable, printVerdicts, scratch, shared } from "./common.mjs";
import { installProbe } from "./viewer-probe.mjs";

const { values: options } = parseArgs({
  options: {
    size: { type: "string", default: "30" },
    vehicles: { type: "string" },
    grid: { type: "string" },
  },
});
const size = Number(options.size);
if (!(size >= 13)) throw new Error("--size is at least 13: a smaller grid does not come in tiles");

const BLOCK = 300;
/** Seconds of the run by which every vehicle has set off. */
const FILLING = 100;
/** As on the grid of 120 × 120 with a million. */
const VEHICLES_A_JUNCTION = 69;
const BATCH = 20;
/** The grid is centred on the origin. */
const middle = size % 2 === 0 ? BLOCK / 2 : 0;
// The eye and its target, from the middle junction.
const views = {
  "In the street": [[-60, -5, 1.7], [0, -4, 2]],
  "From the air": [[-150, -260, 170], [0, 0, 0]],
  "Over a district": [[-500, -1300, 1100], [0, 0, 0]],
  "Whole grid": [[0, -size * BLOCK, 1.4 * size * BLOCK], [0, 0, 0]],
};

const folder = options.grid ?? path.join(scratch, "grid");
if (!fs.existsSync(path.join(folder, "grid.sumocfg"))) {
  const vehicles = options.vehicles ?? String(VEHICLES_A_JUNCTION * size * size);
  await execute([path.join(shared, "tools", "make-grid"), folder, "--size", options.size, "--vehicles", vehicles]);
}

await using browser = await launchBrowser();
const page = await browser.newPage({ viewport: { width: 1920, height: 1080 }, locale: "en" });
page.setDefaultTimeout(0);
page.on("pageerror", (error) => {
  throw error;
});
await page.addInitScript(installProbe);
const devtools = await page.context().newCDPSession(page);
await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
let fetched = 0;
page.on("response", (response) => (fetched += Number(response.headers()["content-length"] ?? 0)));

const secondsOf = async (work) => {
  const started = performance.now();
  await work();
  return (performance.now() - started) / 1000;
};

/** Draws until the page has all that the camera needs. */
const settle = () =>
  page.evaluate(async () => {
    do crossway.draw(Infinity);
    while (await crossway.settle());
  });

await using program = new Program([path.join(folder, "grid.sumocfg"), "--no-open", "--step", "0.1"]);
const starting = await secondsOf(async () => {
  while (!program.stdout.includes("http:")) {
    if (program.stderr.includes("error")) throw new Error(program.stderr);
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
});
const firstFrame = await secondsOf(async () => {
  await page.goto(`${await program.url()}?manual&quality=high`);
  await page.locator("#banner").waitFor({ state: "hidden" });
});
const firstBytes = fetched;
const firstPicture = firstFrame + (await secondsOf(settle));
const pictureBytes = fetched;

console.error("The grid is filling.");
await page.evaluate(async (until) => {
  const newest = () => crossway.playback.momentAt(Infinity).to;
  const wait = async (isDone) => {
    while (!isDone()) await new Promise((resolve) => setTimeout(resolve, 20));
  };
  crossway.engine.send({ command: "speed", value: 1000 });
  await wait(() => newest().time >= until);
  crossway.engine.send({ command: "pause" });
  await wait(() => newest().paused);
}, FILLING);

/** Adds the milliseconds of CPU time that the page's thread spent in script, for each picture. */
async function play() {
  const spent = async () => (await devtools.send("Performance.getMetrics")).metrics.find(({ name }) => name === "ScriptDuration").value;
  const before = await spent();
  const result = await page.evaluate((count) => probe.play(count), BATCH);
  return { ...result, script: (1000 * ((await spent()) - before)) / BATCH };
}

const results = [];
for (const [name, points] of Object.entries(views)) {
  const before = fetched;
  await page.evaluate((place) => crossway.look(...place), points.map(([x, y, z]) => [x + middle, y + middle, z]));
  const seconds = await secondsOf(settle);
  await play();
  const batches = [await play(), await play(), await play()];
  results.push({ ...batches[0], name, seconds, files: fetched - before, script: median(batches.map(({ script }) => script)) });
}

const running = await page.evaluate(() => crossway.playback.momentAt(Infinity).to.part.vehicles);
const most = (key) => Math.max(...results.map((result) => result[key]));
const megabytes = (bytes) => bytes / 1e6;
console.log(`${size} × ${size} junctions with ${figure(running)} vehicles, at 1920 × 1080, on ${os.cpus()[0].model}`);
console.log("Script is the CPU time of the page's thread. WebGL is given every call but those that rasterise.\n");
printTable([
  ["View", "Complete after, s", "Files, MB", "Vehicles in a frame", "Its bytes", "Draw calls", "Triangles", "Script, ms a picture"],
  ...results.map((each) => [
    each.name,
    figure(each.seconds, 1),
    figure(megabytes(each.files), 1),
    ...[each.vehicles, each.bytes, each.calls, each.triangles].map((count) => figure(count)),
    figure(each.script, 2),
  ]),
]);
printVerdicts("City", [
  { name: "From the program's start to its address, s", value: starting, digits: 1 },
  { name: "From opening the page to the first frame, s", value: firstFrame, digits: 1 },
  { name: "Fetched by then, MB", value: megabytes(firstBytes), digits: 1 },
  { name: "To the first picture with all its tiles, s", value: firstPicture, digits: 1 },
  { name: "Fetched by then, MB", value: megabytes(pictureBytes), digits: 1 },
  { name: "Vehicles in a frame, most", value: most("vehicles"), high: 8001 },
  { name: "Bytes of a frame, most", value: most("bytes"), high: 200_000 },
  { name: "Draw calls, most", value: most("calls") },
  { name: "Script in the slowest view, ms", value: most("script"), digits: 2 },
]);

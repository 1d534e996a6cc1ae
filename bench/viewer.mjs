// What the viewer costs in Chromium, on a town that the engine fills with 10,000 vehicles and 2,000 walkers.
/* global crossway, probe, fetch, setTimeout, WebSocket */
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { countVehicles, countWalkers } from "../viewer/src/movers.ts";
import { decodeFrame } from "../viewer/src/protocol.ts";
import { Program } from "../viewer/test/program.ts";
import { serveSources } from "../viewer/test/sources.ts";
import { launchBrowser } from "../viewer/test/tab.ts";
import { figure, median, printTable, printVerdicts, scratch } from "./common.mjs";
import { closedGrid } from "./inputs.mjs";

const { values: options } = parseArgs({ options: { frames: { type: "string", default: "10000" } } });
if (!(Number(options.frames) >= 2)) throw new Error("--frames is at least 2");

const SIZE = 12;
const BLOCK = 250;
const FILLING = 50;
const BATCH = 60;
const MIDDLE = (BLOCK * SIZE) / 2;
const DAY = 10 * 3600;
const NIGHT = 23 * 3600;
// Each has a time of day, and the eye and its target from the middle junction.
const views = {
  "Whole town": [DAY, [0, -2600, 2600], [0, -200, 0]],
  "From the air": [DAY, [-150, -260, 170], [0, 0, 0]],
  "In the street": [DAY, [-40, -8, 1.7], [0, -4, 2]],
  "From the air, at night": [NIGHT, [-150, -260, 170], [0, 0, 0]],
};

/** A closed grid, in which vehicles of every kind turn at random and none leaves. */
function scenario() {
  const { network, ways } = closedGrid(SIZE, BLOCK);
  return `format = 1
    run.step = 0.05
    defaults.road = { lanes = 2, pavement_width = 2 }
    defaults.junction = { control = "signal", crosswalk_width = 4 }
    mix.town = { car = 80, van = 8, bus = 2, truck = 4, motorcycle = 3, bike = 1, ebike = 1, scooter = 1 }
    ${network}
    flow = [{ id = "fill", from = ${JSON.stringify(ways)}, type = "town", per_hour = 1700, end = ${FILLING - 5}, spacing = "even" }]
    spawner = [{ id = "people", count = 2100 }]`;
}

/** Runs the engine until the town is full, and pauses it. Gives that frame, as bytes and decoded. */
async function fill(url) {
  const site = await (await fetch(`${url}site.json`)).json();
  const socket = new WebSocket(`${url.replace("http", "ws")}live`);
  socket.binaryType = "arraybuffer";
  const send = (command) => socket.send(JSON.stringify(command));
  socket.onopen = () => send({ command: "speed", value: 100 });
  const full = await new Promise((resolve, reject) => {
    socket.onclose = () => reject(new Error("The engine has gone."));
    socket.onmessage = ({ data }) => {
      if (typeof data === "string") return;
      socket.send("seen");
      const frame = decodeFrame(data, site);
      if (frame.paused) resolve({ frame, bytes: data.byteLength });
      else if (frame.time >= FILLING) send({ command: "pause" });
    };
  });
  socket.close();
  return full;
}

const file = path.join(scratch, "town.toml");
fs.writeFileSync(file, scenario());
await using program = new Program([file, "--no-open"]);
const { frame, bytes } = await fill(await program.url());
await using sources = process.env.CROSSWAY_SOURCES ? await serveSources(await program.url()) : undefined;
await using browser = await launchBrowser();
const page = await browser.newPage({ viewport: { width: 1920, height: 1080 }, locale: "en" });
page.on("pageerror", (error) => {
  throw error;
});
await page.addInitScript((await import("./viewer-probe.mjs")).installProbe);
// Without the lightmap, which would arrive part way through, all that stands still is drawn in the shadow map too.
await page.goto(`${sources?.url ?? (await program.url())}?manual&quality=high&off=lightmap`);
await page.locator("#banner").waitFor({ state: "hidden", timeout: 120_000 });
const devtools = await page.context().newCDPSession(page);
await devtools.send("Performance.enable", { timeDomain: "threadTicks" });

/** Adds the milliseconds of CPU time that the page's thread spent in script, for each of `count` things. */
async function timed(count, work) {
  const spent = async () => (await devtools.send("Performance.getMetrics")).metrics.find(({ name }) => name === "ScriptDuration").value;
  const before = await spent();
  const result = await page.evaluate(work, count);
  return { ...result, script: (1000 * ((await spent()) - before)) / count };
}
const play = (pictures) => timed(pictures, (count) => probe.play(count));

async function look([time, ...points]) {
  await page.evaluate(
    async ([value, eye, target]) => {
      crossway.engine.send({ command: "timeOfDay", value });
      crossway.look(eye, target);
      const isSet = () => Math.abs(crossway.state.notices.sun.value?.timeOfDay - value) < 600;
      while (!isSet()) await new Promise((resolve) => setTimeout(resolve, 20));
      await crossway.settle();
    },
    [time, ...points.map(([x, y, z]) => [x + MIDDLE, y + MIDDLE, z])],
  );
}

async function memory() {
  await devtools.send("HeapProfiler.collectGarbage");
  await devtools.send("HeapProfiler.collectGarbage");
  const { usedSize, backingStorageSize } = await devtools.send("Runtime.getHeapUsage");
  return { heap: (usedSize + backingStorageSize) / 2 ** 20, objects: await page.evaluate(() => probe.objects) };
}

const results = [];
for (const [name, view] of Object.entries(views)) {
  await look(view);
  await play(2 * BATCH);
  const batches = [];
  for (let batch = 0; batch < 5; batch++) {
    batches.push({ ...(await play(BATCH)), fixed: (await timed(20, (times) => probe.fixedWork(times))).script });
  }
  const each = (key) => batches.map((batch) => batch[key]);
  const [script, fixed] = [median(each("script")), median(each("fixed"))];
  const [calls, triangles] = [Math.max(...each("calls")), Math.max(...each("triangles"))];
  results.push({ name, script, ratio: script / fixed, calls, triangles, vehicles: Math.min(...each("vehicles")) });
  console.error(`${name}: ${figure(script, 2)} ms`);
}

console.error(`${figure(Number(options.frames))} frames, for the memory`);
const before = await memory();
console.error(`${figure(before.heap, 1)} MiB and ${before.objects} GPU objects`);
const long = [];
for (const view of Object.values(views)) {
  await look(view);
  long.push(await play(Math.ceil(options.frames / results.length)));
  const { heap, objects } = await memory();
  console.error(`${figure(heap, 1)} MiB and ${objects} GPU objects`);
}
const after = await memory();

const [vehicles, walkers] = [countVehicles(frame), countWalkers(frame)];
const most = (key) => Math.max(...[...results, ...long].map((result) => result[key]));
console.log(`${SIZE} × ${SIZE} junctions at 1920 × 1080, with a frame from the engine for every two pictures, on ${os.cpus()[0].model}`);
console.log("Times are the CPU time of the page's thread. WebGL is given every call but those that rasterise.\n");
printTable([
  ["View", "Draw calls", "Triangles", "Script, ms a picture", "Over the fixed work"],
  ...results.map(({ name, calls, triangles, script, ratio }) => [name, figure(calls), figure(triangles), figure(script, 2), figure(ratio, 2)]),
]);
printVerdicts("Viewer", [
  { name: "Vehicles, fewest", value: Math.min(...[...results, ...long].map((result) => result.vehicles)), low: 10000 },
  { name: "Walkers", value: walkers, low: 2000 },
  { name: "Draw calls, most", value: most("calls"), high: 199 },
  { name: "Script in the slowest view, ms", value: most("script"), high: 4, digits: 2 },
  { name: "Bytes of a whole frame, for each agent", value: bytes / (vehicles + walkers), high: 20, digits: 2 },
  { name: "Heap and buffers, MiB", value: before.heap, digits: 1 },
  { name: `Their growth over ${figure(Number(options.frames))} frames, MiB`, value: after.heap - before.heap, high: 2, digits: 1 },
  { name: "GPU objects", value: before.objects },
  { name: "Their growth", value: after.objects - before.objects, high: 0 },
]);

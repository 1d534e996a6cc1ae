// How soon after an edit is sent a client holds the new description, the scenery and a frame, and what the page adds.
/* global AbortSignal, crossway, dispatchEvent, Event, fetch, performance, setTimeout, WebSocket */

import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { RemoteEditLink } from "../viewer/src/edit/link.ts";
import { Program } from "../viewer/test/program.ts";
import { serveSources } from "../viewer/test/sources.ts";
import { launchBrowser } from "../viewer/test/tab.ts";
import { figure, median, printTable, printVerdicts, root } from "./common.mjs";

const { values: options, positionals } = parseArgs({
  options: { repeats: { type: "string", default: "9" }, "no-page": { type: "boolean" } },
  allowPositionals: true,
});
const repeats = Number(options.repeats);
if (!(repeats >= 1)) throw new Error("--repeats is at least 1");
const scenario = positionals[0] ?? path.join(root, "examples", "campus.toml");
const start = () => new Program([scenario, "--no-open"]);
const live = (url, query = "") => new WebSocket(`${url.replace("http", "ws")}live${query}`);

/** Fetches what the page does, in its order. Gives the token of that showing, and the socket. */
async function load(url) {
  const { showing } = await (await fetch(`${url}site.json`)).json();
  await (await fetch(`${url}scenery.glb`)).arrayBuffer();
  const socket = live(url, `?showing=${showing}`);
  socket.onopen = () => socket.send("watch");
  await new Promise((resolve, reject) => {
    socket.onmessage = ({ data }) => typeof data === "string" || resolve();
    socket.onclose = () => reject(new Error("The engine hung up before its first frame."));
  });
  return { showing, socket };
}

/** Milliseconds that all of a program's threads have spent on a core. Other load moves that little. */
function cpuTimeOf({ child: { pid } }) {
  const [user, system] = fs.readFileSync(`/proc/${pid}/stat`, "utf8").split(") ").at(-1).split(" ").slice(11, 13);
  return 10 * (Number(user) + Number(system));
}

async function timeColdLoad() {
  const started = performance.now();
  await using program = start();
  await load(await program.url());
  return performance.now() - started;
}

/** Each gives its nth request. No two are alike, so that nothing comes from the memory of an earlier one. */
function editsOf({ handles, lines }) {
  const moving = (role) => {
    const handle = handles.filter((each) => each.role === role).at(1) ?? handles.find((each) => each.role === role);
    return handle && ((n) => ({ op: "move", ref: handle.ref, to: [handle.at[0] + 0.2 * n, handle.at[1]], reach: 0 }));
  };
  const road = lines.find(({ role }) => role === "road")?.ref;
  const [x, y] = handles[0].at;
  return Object.entries({
    "Move a junction": moving("junction"),
    "Set a road's lane width": road && ((n) => ({ op: "set", ref: road, key: "lane_width", value: 3 + 0.02 * n })),
    "Set a speed limit": road && ((n) => ({ op: "set", ref: road, key: "speed_limit_kmh", value: 31 + n })),
    "Move a waypoint": moving("waypoint"),
    "Move a building": moving("building"),
    "Place a rock": (n) => ({ op: "add", ref: { kind: "prop" }, what: "rock", at: [x + 25 + 2 * n, y + 20] }),
    "Raise the ground": (n) => ({ op: "add", ref: { kind: "terrain" }, brush: "raise", points: [[x + 30, y + 30 + n]], radius: 15, strength: 0.3 }),
    Undo: () => ({ op: "undo" }),
  }).filter(([, request]) => request);
}

/** A page that draws once for each edit, and the CPU time of its thread so far. */
async function openPage(browser, url) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, locale: "en" });
  await page.addInitScript((await import("./viewer-probe.mjs")).installProbe);
  await page.goto(`${url}?manual&quality=high&off=lightmap`);
  await page.locator("#banner").waitFor({ state: "hidden", timeout: 120_000 });
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  const spent = async () => 1000 * (await devtools.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration").value;
  const draw = (showing) =>
    page.evaluate(async (wanted) => {
      crossway.picture.drawCalls = 0;
      while (crossway.picture.drawCalls === 0) {
        await new Promise((resolve) => setTimeout(resolve, 20));
        if (crossway.site.showing === wanted) dispatchEvent(new Event("draw"));
      }
    }, showing);
  return { spent, draw };
}

/** Makes each kind of edit in a run that is a minute old. Gives what `measure` says of each, by kind. */
async function withEdits(makeMeasure) {
  await using program = start();
  const url = await program.url();
  const link = new RemoteEditLink(`${url.replace("http", "ws")}edit`);
  const { outline } = await new Promise((resolve) => link.open(resolve));
  let { socket } = await load(url);
  const order = (command) => socket.send(JSON.stringify(command));
  order({ command: "speed", value: 60 });
  await new Promise((resolve) => setTimeout(resolve, 1000));
  order({ command: "speed", value: 1 });
  const edit = async (request) => {
    const hungUp = once(socket, "close", { signal: AbortSignal.timeout(60_000) });
    const answered = link.request(request).then(({ refusal }) => {
      if (refusal) throw new Error(`${JSON.stringify(request)}: ${refusal.message}`);
    });
    const [loaded] = await Promise.all([hungUp.then(() => load(url)), answered]);
    socket = loaded.socket;
    return loaded.showing;
  };
  await using stack = new AsyncDisposableStack();
  stack.defer(() => link.close());
  const measure = await makeMeasure(url, edit, stack);
  const results = new Map();
  for (const [name, request] of editsOf(outline)) {
    const [times, before] = [[], cpuTimeOf(program)];
    for (let n = 1; n <= repeats; n++) times.push(await measure(request(n)));
    results.set(name, { times, cpu: (cpuTimeOf(program) - before) / repeats });
  }
  return results;
}

const colds = [];
for (let i = 0; i <= repeats; i++) colds.push(await timeColdLoad());
// The first also loads Node's own HTTP client.
const cold = median(colds.slice(1));

const waits = await withEdits((url, edit) => async (request) => {
  const sent = performance.now();
  await edit(request);
  return performance.now() - sent;
});

// In a run of its own, so that the browser does not take the engine's cores.
const scripts = options["no-page"]
  ? undefined
  : await withEdits(async (url, edit, stack) => {
      const sources = process.env.CROSSWAY_SOURCES ? stack.use(await serveSources(url)) : undefined;
      const page = await openPage(stack.use(await launchBrowser()), sources?.url ?? url);
      await page.draw((await load(url)).showing);
      return async (request) => {
        const before = await page.spent();
        await page.draw(await edit(request));
        return (await page.spent()) - before;
      };
    });

printTable([
  ["Edit", "Median ms", "Slowest", "Over a cold load", "The engine's CPU, ms", "The page's thread, ms"],
  ...[...waits].map(([name, { times, cpu }]) => [
    name,
    figure(median(times)),
    figure(Math.max(...times)),
    figure(median(times) / cold, 2),
    figure(cpu),
    scripts ? figure(median(scripts.get(name).times)) : "",
  ]),
  ["Cold load", figure(cold), figure(Math.max(...colds.slice(1))), "", "", ""],
]);
const high = positionals.length === 0 ? 200 : Infinity;
printVerdicts("Ms until an edit shows", [...waits].map(([name, { times }]) => ({ name, value: median(times), high })));

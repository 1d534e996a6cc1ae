// How soon after `view` is started a client holds what it needs for its first picture.
/* global AbortSignal, fetch, performance, WebSocket */

import { spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { parseArgs } from "node:util";

import { addressFrom, crossway, figure, median, printTable, printVerdicts, root } from "./common.mjs";

const { values, positionals } = parseArgs({ options: { repeats: { type: "string", default: "9" } }, allowPositionals: true });
const scenario = positionals[0] ?? path.join(root, "examples", "crossroads.toml");
const stages = ["Address printed", "Scenery fetched", "First frame"];

/** Milliseconds from the start to each stage, which come in the order in which the page takes them. */
async function timeStart(program) {
  const started = performance.now();
  const times = [];
  const child = spawn(program, ["view", scenario, "--no-open"], { stdio: ["ignore", "pipe", "inherit"] });
  const ended = once(child, "close");
  try {
    const address = await addressFrom(child);
    times.push(performance.now() - started);
    await (await fetch(`${address}site.json`)).json();
    await (await fetch(`${address}scenery.glb`)).arrayBuffer();
    times.push(performance.now() - started);
    const socket = new WebSocket(`${address.replace("http", "ws")}live`);
    await once(socket, "message", { signal: AbortSignal.timeout(60_000) });
    times.push(performance.now() - started);
    socket.close();
  } finally {
    child.kill();
    await ended;
  }
  return times;
}

const rows = [];
const verdicts = [];
for (const [name, program] of [["The program alone", crossway], ["./run, with nothing to build", path.join(root, "run")]]) {
  // The first start builds what is out of date, and loads Node's own HTTP client.
  await timeStart(program);
  const runs = [];
  for (let i = 0; i < Number(values.repeats); i++) runs.push(await timeStart(program));
  const medians = stages.map((_, stage) => median(runs.map((times) => times[stage])));
  rows.push([name, ...medians.map((time) => figure(time)), figure(Math.max(...runs.map((times) => times.at(-1))))]);
  verdicts.push({ name, value: medians.at(-1), high: 1000 });
}
printTable([["Median ms", ...stages, "Slowest first frame"], ...rows]);
printVerdicts("Ms to the first frame", verdicts);

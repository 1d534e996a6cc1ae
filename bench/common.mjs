/* global AbortSignal, fetch, performance, WebSocket */

import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import readline from "node:readline";
import { text } from "node:stream/consumers";

export const root = path.dirname(import.meta.dirname);
export const shared = path.join(root, "..", "shared");
export const crossway = process.env.CROSSWAY_BIN ?? path.join(root, "build", "bin", "crossway");
export const processor = os.cpus()[0].model;

/** A temporary folder that goes when the benchmark ends. */
export const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "crossway-bench-"));
process.on("exit", () => fs.rmSync(scratch, { recursive: true, force: true }));
process.on("SIGINT", () => process.exit(1));

/** The value of the option `name`, which counts something. */
export function wholeNumber(options, name) {
  const value = Number(options[name]);
  if (!Number.isInteger(value) || value < 1) throw new Error(`--${name} is a whole number, at least 1`);
  return value;
}

/** Runs those of `parts` that a list with commas names. */
export async function runParts(parts, names) {
  for (const name of names.split(",")) {
    if (!(name in parts)) throw new Error(`"${name}" is not one of ${Object.keys(parts).join(", ")}`);
    await parts[name]();
  }
}

/** Runs a command to its end, and returns what `read` makes of its standard output. Throws if it fails. */
export async function execute([program, ...args], read = text) {
  const child = spawn(program, args, { stdio: ["ignore", "pipe", "pipe"] });
  const [result, messages, [status, signal]] = await Promise.all([read(child.stdout), text(child.stderr), once(child, "close")]);
  if (status !== 0) throw new Error(`${program} ${args.join(" ")} ended with ${signal ?? status}:\n${messages}`);
  return result;
}

/** The address that a `view` prints. */
export async function addressFrom(child) {
  for await (const line of readline.createInterface({ input: child.stdout })) {
    const address = /http:\S+/.exec(line);
    if (address) return address[0];
  }
  throw new Error(`${child.spawnfile} ended without printing an address`);
}

/** Milliseconds from the start of `view` until its address is printed, its scenery fetched and its first frame sent. */
export async function timeStart(program, scenario, messages = "inherit") {
  const started = performance.now();
  const times = [];
  const child = spawn(program, ["view", scenario, "--no-open"], { stdio: ["ignore", "pipe", messages] });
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

export const readJson = (file) => JSON.parse(fs.readFileSync(file, "utf8"));

function audit(trajectories) {
  const auditor = spawn(process.execPath, [path.join(shared, "tools", "audit-trajectories"), "-"], {
    stdio: ["pipe", "pipe", "inherit"],
  });
  trajectories.pipe(auditor.stdin);
  return text(auditor.stdout);
}

/** Runs a scenario with its trajectories going to the independent audit. */
export async function auditedRun(scenario, ...options) {
  const file = path.join(scratch, "summary.json");
  const faults = JSON.parse(await execute([crossway, "run", scenario, ...options, "--summary", file, "--trajectories", "-"], audit));
  return { summary: readJson(file), faults };
}

export async function meanOfSpeedColumn(csv) {
  let column;
  let rows = 0;
  let sum = 0;
  for await (const line of readline.createInterface({ input: csv })) {
    const cells = line.split(",");
    if (column === undefined) {
      column = cells.indexOf("speed");
    } else {
      rows++;
      sum += Number(cells[column]);
    }
  }
  return sum / rows;
}

export const faultVerdicts = (faults) =>
  ["overlaps", "jumps", "slides", "spins", "jolts"].map((kind) => ({ name: `Audit: ${kind}`, value: faults[kind], high: 0 }));

export function median(numbers) {
  const sorted = numbers.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

export const figure = (value, digits = 0) =>
  value.toLocaleString("en", { minimumFractionDigits: digits, maximumFractionDigits: digits });

/** Prints rows as a Markdown table, the first being its heading. */
export function printTable([heading, ...rows]) {
  const widths = heading.map((_, column) => Math.max(...[heading, ...rows].map((row) => row[column].length)));
  for (const row of [heading, widths.map((width) => "-".repeat(width)), ...rows]) {
    console.log(`| ${row.map((cell, column) => cell.padEnd(widths[column])).join(" | ")} |`);
  }
}

/** Prints each figure beside its bound. One that is out of bounds makes the benchmark fail. */
export function printVerdicts(title, verdicts) {
  console.log();
  printTable([
    [title, "Measured", "Bound", "Met"],
    ...verdicts.map(({ name, value, low = -Infinity, high = Infinity, digits }) => {
      const met = value >= low && value <= high;
      if (!met) process.exitCode = 1;
      const [from, to] = [low, high].map((limit) => figure(limit, digits));
      const bound = low === -Infinity ? `at most ${to}` : high === Infinity ? `at least ${from}` : `${from} to ${to}`;
      if (low === -Infinity && high === Infinity) return [name, figure(value, digits), "", ""];
      return [name, figure(value, digits), bound, met ? "yes" : "NO"];
    }),
  ]);
}

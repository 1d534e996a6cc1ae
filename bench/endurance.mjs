// Whether it keeps running: whole days, an hour of overload, and a thousand random sites. See docs/robustness.md.

import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";

import { crossway, execute, figure, printTable, printVerdicts, root, runParts, shared, wholeNumber } from "./common.mjs";

const { values, positionals } = parseArgs({
  options: {
    only: { type: "string", default: "days,overload,sweep" },
    seeds: { type: "string", default: "5" },
    hours: { type: "string", default: "24" },
    sites: { type: "string", default: "1000" },
    first: { type: "string", default: "1" },
    jobs: { type: "string", default: String(os.availableParallelism()) },
  },
  allowPositionals: true,
});
// The results of each interval are kept to the end, and would hide a leak of the engine's.
const ONE_INTERVAL = "run.interval=1e9";
const map = (file) => [path.join(shared, "data", "osm", file), "run.step=0.5"];
const places = Object.entries({
  "four-phase": [path.join(root, "examples", "four-phase.toml")],
  campus: [path.join(root, "examples", "campus.toml")],
  asu: map("asu_campus.osm.gz"),
  monaco: map("monaco.osm.gz"),
}).filter(([name]) => positionals.length === 0 || positionals.includes(name));

const endure = async (...words) => JSON.parse(await execute([path.join(path.dirname(crossway), "endure"), ...words]));
const sum = (runs, read) => runs.reduce((total, run) => total + read(run), 0);

/** Does `work` for each seed, several at a time. */
async function forSeeds(count, work) {
  const seeds = Array.from({ length: count }, (_, i) => wholeNumber(values, "first") + i).values();
  const results = [];
  const worker = async () => {
    for (const seed of seeds) results.push(await work(seed));
  };
  await Promise.all(Array.from({ length: wholeNumber(values, "jobs") }, worker));
  return results;
}

function soundness(name, runs) {
  return [
    { name: `${name}: the audit's faults`, value: sum(runs, (run) => run.faults.length), high: 0 },
    { name: `${name}: removed`, value: sum(runs, (run) => run.removed), high: 0 },
  ];
}

async function auditedSeeds(count, name, words) {
  return forSeeds(count, async (seed) => {
    const run = await endure(...words, `run.seed=${seed}`);
    for (const fault of run.faults.slice(0, 5)) console.log(`${name}, seed ${seed}: ${fault}`);
    return run;
  });
}

async function days() {
  for (const [name, scenario] of places) {
    const duration = `run.duration=${3600 * wholeNumber(values, "hours")}`;
    const runs = await auditedSeeds(wholeNumber(values, "seeds"), name, ["soak", ...scenario, duration, ONE_INTERVAL]);
    const most = (read) => Math.max(...runs.map(read));
    printVerdicts(name, [
      ...soundness(name, runs),
      { name: "Vehicles, in all", value: sum(runs, (run) => run.requested) },
      { name: "Least % arrived", value: -most((run) => (-100 * run.arrived) / run.requested), low: 98, digits: 2 },
      { name: "Longest wait on foot, s", value: most((run) => run.longest_wait) },
      { name: "Heap at the end, MB", value: most((run) => run.heap.at(-1) / 1e6), digits: 1 },
      { name: "Heap at the end, over that at 2 h", value: most((run) => run.heap.at(-1) / run.heap.slice(0, 2).at(-1)), high: 1.1, digits: 2 },
    ]);
  }
}

async function overload() {
  const rows = [];
  const verdicts = [];
  for (const [name, scenario] of places) {
    const [run] = await auditedSeeds(1, name, ["drain", ...scenario]);
    rows.push([name, figure(run.scale, 1), figure(run.requested), figure(run.served), figure(run.seconds / 3600 - 1, 1)]);
    verdicts.push(...soundness(name, [run]), { name: `${name}: left`, value: run.requested - run.arrived - run.removed, high: 0 });
  }
  console.log();
  printTable([["Site", "Demand scale", "Asked in the hour", "Arrived in it", "Hours to drain"], ...rows]);
  printVerdicts("Overload", verdicts);
}

async function sweep() {
  const runs = await forSeeds(wholeNumber(values, "sites"), async (seed) => {
    const run = await endure("sweep", String(seed)).catch((error) => ({ seed, fault: error.message }));
    if (run.fault !== undefined || run.refusal) console.log(JSON.stringify(run));
    return run;
  });
  printVerdicts("Random sites", [
    { name: "Run", value: runs.filter((run) => !run.refusal).length, low: wholeNumber(values, "sites") },
    { name: "With a fault", value: runs.filter((run) => run.fault !== undefined).length, high: 0 },
  ]);
}

await runParts({ days, overload, sweep }, values.only);

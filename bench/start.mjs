// How soon after `view` is started a client holds what it needs for its first picture.

import path from "node:path";
import { parseArgs } from "node:util";

import { crossway, figure, median, printTable, printVerdicts, root, timeStart } from "./common.mjs";

const { values, positionals } = parseArgs({ options: { repeats: { type: "string", default: "9" } }, allowPositionals: true });
const scenario = positionals[0] ?? path.join(root, "examples", "crossroads.toml");
const stages = ["Address printed", "Scenery fetched", "First frame"];

const rows = [];
const verdicts = [];
for (const [name, program] of [["The program alone", crossway], ["./run, with nothing to build", path.join(root, "run")]]) {
  // The first start builds what is out of date, and loads Node's own HTTP client.
  await timeStart(program, scenario);
  const runs = [];
  for (let i = 0; i < Number(values.repeats); i++) runs.push(await timeStart(program, scenario));
  const medians = stages.map((_, stage) => median(runs.map((times) => times[stage])));
  rows.push([name, ...medians.map((time) => figure(time)), figure(Math.max(...runs.map((times) => times.at(-1))))]);
  verdicts.push({ name, value: medians.at(-1), high: 1000 });
}
printTable([["Median ms", ...stages, "Slowest first frame"], ...rows]);
printVerdicts("Ms to the first frame", verdicts);

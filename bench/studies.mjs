/* global performance */

// Studies of the four-phase example: three plans on paired seeds, the same on two MPI ranks, and a search from a poor plan.

import fs from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";

import { crossway, execute, printVerdicts, readJson, root, scratch } from "./common.mjs";

const { values } = parseArgs({
  options: {
    only: { type: "string", default: "compare,mpi,optimize" },
    seeds: { type: "string", default: "20" },
    duration: { type: "string", default: "3600" },
    budget: { type: "string" },
  },
});
const parts = values.only.split(",");
const example = path.join(root, "examples", "four-phase.toml");
const inScratch = (name) => path.join(scratch, name);
// So that nothing is resumed from an earlier study.
process.env.XDG_STATE_HOME = inScratch("state");

async function timed(command) {
  const started = performance.now();
  console.log(await execute(command));
  return (performance.now() - started) / 1000;
}

const length = ["--duration", values.duration];
const plans = ["--sweep", "signal.centre.greens=[32,15,32,15],[40,20,40,20],[34,10,34,10]"];
const study = [crossway, "compare", example, ...plans, ...length, "--seeds", values.seeds];
const verdicts = [];

if (parts.includes("compare") || parts.includes("mpi")) {
  const seconds = await timed([...study, "--threads", "2", "--tables", inScratch("threads.csv")]);
  verdicts.push({ name: `3 plans × ${values.seeds} seeds × ${values.duration} s on two threads, s`, value: seconds, high: 20, digits: 1 });
}

if (parts.includes("mpi")) {
  const seconds = await timed(["mpirun", "-n", "2", ...study, "--threads", "1", "--tables", inScratch("ranks.csv")]);
  const [threads, ranks] = ["threads.csv", "ranks.csv"].map((name) => fs.readFileSync(inScratch(name)));
  verdicts.push(
    { name: "The same on two MPI ranks, s", value: seconds, digits: 1 },
    { name: "Tables that differ between threads and ranks", value: threads.equals(ranks) ? 0 : 1, high: 0 },
  );
}

if (parts.includes("optimize")) {
  const plan = inScratch("plan.toml");
  const budget = values.budget === undefined ? [] : ["--budget", values.budget];
  const poor = ["--set", "signal.centre.greens=[70,8,33,40]"];
  const seconds = await timed([crossway, "optimize", example, ...poor, ...length, ...budget, "--threads", "2", "-o", plan]);

  // Webster's is what layout works out. These seeds are new to both the search and its confirmation.
  const webster = inScratch("webster.toml");
  fs.writeFileSync(webster, fs.readFileSync(example, "utf8").replaceAll(/green = \d+/g, 'green = "auto"'));
  const summary = inScratch("check.json");
  await execute([crossway, "compare", webster, plan, ...length, "--seed", "5001", "--seeds", values.seeds, "--summary", summary]);
  const [base, found] = readJson(summary).variants.map(({ rows }) => rows[0].measures);
  verdicts.push(
    { name: "Optimize from a poor plan, s", value: seconds, digits: 1 },
    { name: "Overall delay of Webster's plan, s", value: base.overall_delay_s.mean, digits: 2 },
    { name: "Overall delay of the plan written, less Webster's, s", value: found.overall_delay_s.difference.mean, high: 0, digits: 2 },
    { name: "The same for control delay, s", value: found.delay_s.difference.mean, digits: 2 },
  );
}

printVerdicts("Studies", verdicts);

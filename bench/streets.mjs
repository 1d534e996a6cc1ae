// The examples at normal and double demand, through an independent audit of the motion.
import path from "node:path";
import { parseArgs } from "node:util";
import { auditedRun, faultVerdicts, printVerdicts, root } from "./common.mjs";

const { values, positionals } = parseArgs({ options: { duration: { type: "string", default: "900" } }, allowPositionals: true });
const LONGEST_WAIT_S = 240;

for (const name of positionals.length > 0 ? positionals : ["crossroads", "four-phase", "roundabout", "campus"]) {
  for (const scale of ["1", "2"]) {
    const scenario = path.join(root, "examples", `${name}.toml`);
    const { summary, faults } = await auditedRun(scenario, "--duration", values.duration, "--demand-scale", scale);
    printVerdicts(`${name}, demand × ${scale}`, [
      ...faultVerdicts(faults),
      { name: "Removed", value: summary.vehicles.removed, high: 0 },
      { name: "Vehicles arrived", value: summary.vehicles.arrived, low: 1 },
      { name: "Crossings on foot", value: summary.pedestrians.crossings, low: 1 },
      { name: "Longest wait on foot, s", value: summary.pedestrians.longest_wait_s, high: LONGEST_WAIT_S },
    ]);
    for (const example of faults.examples) console.log(example);
  }
}

// Real SUMO networks at a step of 0.5 s: an independent audit of the motion, and the trips beside SUMO's own.
import fs from "node:fs";
import path from "node:path";
import { auditedRun, faultVerdicts, printVerdicts, readJson, shared } from "./common.mjs";

const networks = path.join(shared, "data", "sumo");
const references = readJson(path.join(networks, "reference.json"));

const journeyTime = (trips) => trips.mean_duration_s + trips.mean_depart_delay_s;

/** `sumo` holds SUMO's results by its step length. */
function verdicts({ vehicles, trips }, faults, sumo) {
  const length = sumo["1"].mean_route_length_m;
  const quickest = journeyTime(sumo["0.1"]);
  const slowest = journeyTime(sumo["1"]);
  return [
    ...faultVerdicts(faults),
    { name: "Removed", value: vehicles.removed, high: 0 },
    { name: "Off route, %", value: (100 * vehicles.off_route) / vehicles.requested, high: 2, digits: 2 },
    { name: "Arrived", value: vehicles.arrived, low: Math.ceil(0.97 * sumo["1"].arrived) },
    { name: "Mean route, m", value: trips.mean_route_length_m, low: 0.95 * length, high: 1.05 * length, digits: 1 },
    { name: "Mean trip and wait to enter, s", value: journeyTime(trips), low: 0.85 * quickest, high: 1.25 * slowest, digits: 1 },
  ];
}

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(references);
for (const name of names) {
  if (!(name in references)) throw new Error(`"${name}" is not one of ${Object.keys(references).join(", ")}`);
  const [scenario] = fs.globSync(path.join(networks, name, "*.sumocfg"));
  const { summary, faults } = await auditedRun(scenario, "--step", "0.5");
  printVerdicts(name, verdicts(summary, faults, references[name]));
  for (const example of faults.examples) console.log(example);
}

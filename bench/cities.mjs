// The whole process on real SUMO networks at a step of 0.5 s, beside SUMO's.
import fs from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { crossway, execute, printVerdicts, processor, scratch, shared, wholeNumber } from "./common.mjs";
import { crosswayRun, printRates, sumoRun, takeTurns } from "./simulators.mjs";

const { values: options, positionals } = parseArgs({ options: { repeats: { type: "string", default: "3" } }, allowPositionals: true });
const repeats = wholeNumber(options, "repeats");

const STEP = 0.5;
const networks = path.join(shared, "data", "sumo");
const known = fs.globSync("*/*.sumocfg", { cwd: networks }).map(path.dirname);
const names = positionals.length > 0 ? positionals : ["bologna_acosta", "wildau"];
for (const name of names) if (!known.includes(name)) throw new Error(`"${name}" is not one of ${known.join(", ")}`);

/** SUMO writes beside its inputs, so it gets a copy. That asks for no outputs or detectors, since Crossway skips them. */
function copyOf(name) {
  const folder = path.join(scratch, name);
  fs.mkdirSync(folder, { recursive: true });
  for (const file of fs.readdirSync(path.join(networks, name))) {
    const text = fs.readFileSync(path.join(networks, name, file), "latin1");
    fs.writeFileSync(path.join(folder, file), text.replace(/<(output|report)>.*?<\/\1>|<e1Detector [^>]*\/>/gs, ""), "latin1");
  }
  return fs.globSync(path.join(folder, "*.sumocfg"))[0];
}

const verdicts = [];
for (const name of names) {
  const scenario = copyOf(name);
  const ours = crosswayRun("Crossway", [crossway, "run", scenario, "--step", STEP, "--threads", "1"]);
  const theirs = await sumoRun(scenario, STEP);
  console.error(`${theirs.name}: one run, untimed, for the mean speed and the crossings`);
  theirs.read(await execute(theirs.command));
  const [us, sumo] = await takeTurns([ours, theirs], repeats);
  printRates(`${name}, on one thread of ${processor}`, [us, sumo]);
  verdicts.push({ name, value: sumo.whole / us.whole, low: 40, digits: 1 });
}
printVerdicts("SUMO's whole process over Crossway's", verdicts);

// Speed and memory on a signalised grid, beside SUMO or beside another build of Crossway.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { crossway, execute, figure, meanOfSpeedColumn, median, printTable, printVerdicts, scratch, shared } from "./common.mjs";

const { values: options } = parseArgs({
  options: {
    repeats: { type: "string", default: "3" },
    size: { type: "string", default: "30" },
    vehicles: { type: "string", default: "25000" },
    against: { type: "string" },
  },
});
if (!(Number(options.repeats) >= 1)) throw new Error("--repeats is at least 1");
const grid = path.join(scratch, "grid.sumocfg");

const ours = {
  name: "Crossway",
  command: [crossway, "run", grid, "--step", "1", "--threads", "1"],
  timing: ["--summary", "-"],
  rateIn(output) {
    const summary = JSON.parse(output);
    return summary.vehicle_updates / summary.stepping_wall_s;
  },
  meanSpeed() {
    return execute([...this.command, "--trajectories", "-"], meanOfSpeedColumn);
  },
};

const sumo = async () => ({
  name: `SUMO ${(await execute(["sumo", "--version"])).match(/\d+\.\d+\S*/)[0]}`,
  command: ["sumo", "-c", grid, "--step-length", "1", "--no-step-log", "--no-warnings", "--xml-validation", "never"],
  timing: ["--verbose"],
  rateIn: (output) => Number(output.match(/UPS: (\S+)/)[1]),
  async meanSpeed() {
    const file = path.join(scratch, "steps.xml");
    await execute([...this.command, "--summary-output", file]);
    let updates = 0;
    let sum = 0;
    for (const [, running, speed] of fs.readFileSync(file, "utf8").matchAll(/running="(\d+)".* meanSpeed="(\S+)"/g)) {
      updates += Number(running);
      sum += running * speed;
    }
    return sum / updates;
  },
});

const peer = options.against ? { ...ours, name: "The other build", command: ours.command.with(0, options.against) } : await sumo();

async function timeOnce(simulator) {
  const file = path.join(scratch, "usage");
  const output = await execute(["time", "-f", "%M %e", "-o", file, ...simulator.command, ...simulator.timing]);
  const [kibibytes, seconds] = fs.readFileSync(file, "utf8").split(" ").map(Number);
  return { rate: simulator.rateIn(output), memory: kibibytes / 1024, seconds };
}

async function sumUp(simulator, runs) {
  const rates = runs.map(({ rate }) => rate);
  const rate = median(rates);
  const memory = Math.max(...runs.map((run) => run.memory));
  const spread = `${figure(Math.min(...rates))} to ${figure(Math.max(...rates))}`;
  const seconds = median(runs.map((run) => run.seconds));
  console.error(`${simulator.name}: one more run, untimed, for the mean speed`);
  const speed = await simulator.meanSpeed();
  return { rate, memory, row: [simulator.name, figure(rate), spread, figure(seconds, 1), figure(memory), figure(speed, 2)] };
}

await execute([path.join(shared, "tools", "make-grid"), scratch, "--size", options.size, "--vehicles", options.vehicles]);
const runs = new Map([ours, peer].map((simulator) => [simulator, []]));
for (let repeat = 1; repeat <= options.repeats; repeat++) {
  for (const [simulator, results] of runs) {
    results.push(await timeOnce(simulator));
    console.error(`${simulator.name}, run ${repeat} of ${options.repeats}: ${figure(results.at(-1).rate)} updates/s`);
  }
}
const us = await sumUp(ours, runs.get(ours));
const them = await sumUp(peer, runs.get(peer));

console.log(`${options.size} × ${options.size} junctions, ${options.vehicles} vehicles, on ${os.cpus()[0].model}\n`);
printTable([["", "Updates/s, median", "Range", "With loading, s", "Peak MiB", "Mean speed, m/s"], us.row, them.row]);
printVerdicts(options.against ? "This build over the other" : "Crossway over SUMO", [
  { name: "Updates a second", value: us.rate / them.rate, low: options.against ? 0.9 : 50, digits: 2 },
  { name: "Peak memory", value: us.memory / them.memory, high: options.against ? 1.25 : 1, digits: 2 },
]);

// Speed and memory on a signalised grid, beside SUMO, other peers or another build of Crossway.
import fs from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { crossway, execute, figure, printVerdicts, processor, scratch, shared, wholeNumber } from "./common.mjs";
import { kept } from "./inputs.mjs";
import { bars } from "./plot.mjs";
import { crosswayRun, peerRun, printRates, sumoRun, takeTurns } from "./simulators.mjs";

const { values: options } = parseArgs({
  options: {
    repeats: { type: "string", default: "3" },
    size: { type: "string", default: "30" },
    vehicles: { type: "string", default: "25000" },
    against: { type: "string" },
    peer: { type: "string", multiple: true, default: [] },
    "no-sumo": { type: "boolean" },
    inputs: { type: "string", default: scratch },
    plot: { type: "string" },
  },
});
const [repeats, size, vehicles] = ["repeats", "size", "vehicles"].map((name) => wholeNumber(options, name));

const folder = await kept(options.inputs, `make-grid-${size}-${vehicles}`, (into) =>
  execute([path.join(shared, "tools", "make-grid"), into, "--size", size, "--vehicles", vehicles]),
);
const grid = path.join(folder, "grid.sumocfg");
const build = (name, program, threads) => crosswayRun(name, [program, "run", grid, "--step", "1", "--threads", threads]);

// Each has the least that our rate may be, and the most that our memory may be, over its own.
const rivals = options.peer.map((option) => ({ ...peerRun(option, folder), low: 30 }));
if (options.against) rivals.push({ ...build("The other build", options.against, 1), low: 0.9, high: 1.25 });
else if (!options["no-sumo"]) rivals.push({ ...(await sumoRun(grid, 1)), low: 300, high: 1 });

const results = await takeTurns([build("Crossway, two threads", crossway, 2), build("Crossway, one thread", crossway, 1), ...rivals], repeats);
const [two, one, ...others] = results;

const title = `${size} × ${size} junctions, ${figure(vehicles)} vehicles`;
printRates(`${title}, on ${processor}`, results);
printVerdicts(
  "Crossway on one thread",
  others.flatMap(({ name, rate, memory }, i) => [
    { name: `Updates a second, over: ${name}`, value: one.rate / rate, low: rivals[i].low, digits: 2 },
    { name: `Peak memory, over: ${name}`, value: one.memory / memory, high: rivals[i].high, digits: 2 },
  ]),
);
// A comparison of two builds is judged only by its ratios.
const bound = (limits) => (options.against ? {} : limits);
printVerdicts("Crossway alone", [
  { name: "Two threads over one", value: two.rate / one.rate, ...bound({ low: 1.6 }), digits: 2 },
  { name: "Runs with another state_hash", value: [...one.runs, ...two.runs].filter(({ hash }) => hash !== one.runs[0].hash).length, high: 0 },
  { name: "Loading on one thread, s", value: one.loading, ...bound({ high: 2 }), digits: 2 },
  { name: "Peak memory, MiB", value: Math.max(one.memory, two.memory), ...bound({ high: 150 }) },
]);

if (options.plot) {
  const rows = results.map(({ name, rate, speed, crossings }, i) => ({
    name,
    note: `${figure(speed, 1)} m/s, ${figure(crossings)} crossings`,
    value: rate / 1e6,
    colour: i < 2 ? 0 : 1,
  }));
  fs.writeFileSync(options.plot, bars({ title, axis: "Million vehicle updates a second", rows }));
}

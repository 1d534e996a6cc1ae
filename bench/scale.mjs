// Large grids: how the cost of an update grows, a million vehicles against the clock, and the routing of many trips.
import { parseArgs } from "node:util";
import { crossway, figure, median, printVerdicts, processor, scratch, wholeNumber } from "./common.mjs";
import { FILLING, gridWith, trips, walks } from "./inputs.mjs";
import { crosswayRun, printRates, takeTurns } from "./simulators.mjs";

const { values: options } = parseArgs({
  options: {
    only: { type: "string", default: "growth,million,routing" },
    repeats: { type: "string", default: "3" },
    size: { type: "string", default: "120" },
    shrink: { type: "string", default: "1" },
    inputs: { type: "string", default: scratch },
    "no-run": { type: "boolean" },
  },
});
const [repeats, largest, shrink] = ["repeats", "size", "shrink"].map((name) => wholeNumber(options, name));

// All signals switch together, and the second half of their cycle of 90 s mirrors the first. A shorter span would favour one part.
const HALF_CYCLE = 45;
// More than a million are asked for, as some are always waiting for room to enter.
const SPARE = 1.04;

const shrunk = (count) => Math.round(count / shrink ** 2);
const sideOf = (size) => Math.max(2, Math.round(size / shrink));
const grid = (size, demand, count) => gridWith(options.inputs, sideOf(size), demand, shrunk(count));
const titled = (size, count) => `${figure(shrunk(count))} on ${sideOf(size)} × ${sideOf(size)}`;
const run = (name, scenario, step, threads, ...more) => crosswayRun(name, [crossway, "run", scenario, "--step", step, "--threads", threads, ...more]);

/** The end of a run, from when it last had fewer than `count` vehicles on the road; or its last stretch, if it still has. */
function fullSpan({ pace }, count) {
  if (!(pace?.length >= 2)) throw new Error(`${crossway} gives no "pace" in its summary: measure a newer build`);
  const samples = pace.slice(Math.min(pace.findLastIndex(({ running }) => running < count) + 1, pace.length - 2));
  const over = (key) => samples.at(-1)[key] - samples[0][key];
  return {
    seconds: over("simulated_s"),
    running: Math.min(...samples.map(({ running }) => running)),
    rate: over("vehicle_updates") / over("wall_s"),
    realTime: over("simulated_s") / over("wall_s"),
  };
}

// Each part makes its inputs, and gives the runs that take turns and what to print of them.
const parts = {
  async growth() {
    const sized = async (size, count) => run(titled(size, count), await grid(size, walks, count), 1, 1);
    return {
      runs: [await sized(30, 25_000), await sized(95, 250_000)],
      report([small, large]) {
        printRates("The same density, at a step of 1 s on one thread", [small, large]);
        printVerdicts("Growth", [{ name: "Cost of an update, large over small", value: small.rate / large.rate, high: 1.5, digits: 2 }]);
      },
    };
  },

  async million() {
    const asked = SPARE * 1e6;
    return {
      runs: [run(titled(largest, asked), await grid(largest, walks, asked), 0.1, 2, "--duration", FILLING + 50)],
      report([result]) {
        printRates("The whole run, filling included, at a step of 0.1 s on two threads", [result]);
        const typical = (key) => median(result.runs.map((each) => fullSpan(each, shrunk(1e6))[key]));
        printVerdicts("Once the grid is full", [
          { name: "Vehicles on the road, fewest", value: typical("running"), low: shrunk(1e6) },
          { name: "Simulated seconds", value: typical("seconds"), low: HALF_CYCLE },
          { name: "Updates a second", value: typical("rate") },
          { name: "Times real time", value: typical("realTime"), low: 1, digits: 2 },
          { name: "Peak memory, loading included, MiB", value: result.memory, high: 4096 },
        ]);
      },
    };
  },

  async routing() {
    const firstStep = async (count, threads) => ({
      ...run(`${titled(30, count)}, --threads ${threads}`, await grid(30, trips, count), 1, threads, "--duration", 1),
      read(output) {
        const { requested } = JSON.parse(output).vehicles;
        if (requested !== shrunk(count)) throw new Error(`Only ${requested} of ${shrunk(count)} trips were routed`);
        return {};
      },
    });
    return {
      runs: [await firstStep(100_000, 1), await firstStep(0, 1), await firstStep(100_000, 2), await firstStep(0, 2)],
      report([one, emptyOne, two, emptyTwo]) {
        printVerdicts(`Trips: ${titled(30, 100_000)}`, [
          { name: "Whole process on one thread, s", value: one.whole, digits: 2 },
          { name: "That, less the same with no trips, s", value: one.whole - emptyOne.whole, high: 2, digits: 2 },
          { name: "Whole process on two threads, s", value: two.whole, digits: 2 },
          { name: "That, less the same with no trips, s", value: two.whole - emptyTwo.whole, high: 2, digits: 2 },
        ]);
      },
    };
  },
};

const names = options.only.split(",");
for (const name of names) if (!Object.hasOwn(parts, name)) throw new Error(`"${name}" is not one of ${Object.keys(parts).join(", ")}`);
console.log(`On ${processor}`);
for (const name of names) {
  const { runs, report } = await parts[name]();
  if (!options["no-run"]) report(await takeTurns(runs, repeats));
}

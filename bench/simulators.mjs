// Crossway and its peers behind one interface, and the turns that they take on the clock.
//
// A simulator is `{ name, command, read }`. `read` turns the command's output into `updates`, `stepping` (wall seconds),
// `speed` (the mean over all updates) and `crossings`, and `loading` if that is not all the rest of the process's time.
/* global performance */
import fs from "node:fs";
import path from "node:path";
import { execute, figure, meanOfSpeedColumn, median, printTable, scratch } from "./common.mjs";

const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

/** `run` is a whole `crossway run` command. */
export function crosswayRun(name, run) {
  let tracedSpeed;
  return {
    name,
    command: [...run, "--summary", "-"],
    async read(output) {
      const summary = JSON.parse(output);
      const { vehicle_updates: updates, vehicle_metres: metres } = summary;
      // An older build gives no distance. Runs repeat exactly, so one more with trajectories serves for all.
      if (metres === undefined) tracedSpeed ??= await execute([...run, "--trajectories", "-"], meanOfSpeedColumn);
      return {
        updates,
        stepping: summary.stepping_wall_s,
        speed: tracedSpeed ?? metres / (updates * summary.step_s),
        crossings: sum(summary.movements.map(({ served }) => served)),
        hash: summary.state_hash,
        pace: summary.pace,
      };
    },
  };
}

/** A vehicle that leaves any road but its last crosses a junction. SUMO gives -1 for a road that is not yet left. */
const crossingsIn = (exitTimes) => exitTimes.split(" ").slice(0, -1).filter((time) => time !== "-1").length;

function trafficIn(steps, routes) {
  const found = (file, pattern) => [...fs.readFileSync(file, "utf8").matchAll(pattern)];
  const rows = found(steps, /running="(\d+)".* meanSpeed="(\S+)"/g);
  const updates = sum(rows.map(([, running]) => Number(running)));
  return {
    updates,
    speed: sum(rows.map(([, running, speed]) => running * speed)) / updates,
    crossings: sum(found(routes, /exitTimes="([^"]*)"/g).map(([, times]) => crossingsIn(times))),
  };
}

/**
 * SUMO repeats exactly, so only its first run writes the outputs that give speed and crossings. They cost a few per cent
 * on a busy grid, where another run takes minutes, but a fifth on a small network.
 */
export async function sumoRun(configuration, step) {
  const [steps, routes] = ["steps.xml", "routes.xml"].map((name) => path.join(scratch, name));
  const bare = ["sumo", "-c", configuration, "--step-length", step, "--no-step-log", "--no-warnings", "--xml-validation", "never", "--verbose"];
  const outputs = ["--summary-output", steps, "--vehroute-output", routes, "--vehroute-output.exit-times", "--vehroute-output.write-unfinished"];
  let traffic;
  return {
    name: `SUMO ${(await execute(["sumo", "--version"])).match(/\d+\.\d+\S*/)[0]}`,
    get command() {
      return traffic ? bare : [...bare, ...outputs];
    },
    read(output) {
      traffic ??= trafficIn(steps, routes);
      return { ...traffic, stepping: traffic.updates / Number(output.match(/UPS: (\S+)/)[1]) };
    },
  };
}

const PEER_FIGURES = ["loading_wall_s", "stepping_wall_s", "vehicle_updates", "vehicle_metres", "crossings"];

/** `option` is NAME=COMMAND. The command gets the grid's folder, runs it in steps of 1 s, and ends with a line of JSON. */
export function peerRun(option, folder) {
  const [, name, command] = /^([^=]+)=(.+)$/s.exec(option) ?? [];
  if (!command) throw new Error(`--peer takes NAME=COMMAND, not "${option}"`);
  return {
    name,
    command: ["sh", "-c", `${command} "$1"`, "sh", folder],
    read(output) {
      const line = output.trimEnd().split("\n").at(-1);
      const told = line.startsWith("{") ? JSON.parse(line) : {};
      const missing = PEER_FIGURES.filter((key) => !Number.isFinite(told[key]));
      if (missing.length > 0) throw new Error(`The last line of ${name} must be JSON with numbers for ${missing.join(", ")}, but is: ${line}`);
      return {
        updates: told.vehicle_updates,
        stepping: told.stepping_wall_s,
        loading: told.loading_wall_s,
        speed: told.vehicle_metres / told.vehicle_updates,
        crossings: told.crossings,
      };
    },
  };
}

async function timeOnce({ command, read }) {
  const file = path.join(scratch, "usage");
  const started = performance.now();
  const output = await execute(["time", "-f", "%M", "-o", file, ...command]);
  const whole = (performance.now() - started) / 1000;
  const memory = Number(fs.readFileSync(file, "utf8")) / 1024;
  const run = await read(output);
  return { whole, memory, rate: run.updates / run.stepping, loading: whole - run.stepping, ...run };
}

/** Runs each in turn, `repeats` times over. Gives for each its `runs`, their medians, and the most `memory`, in MiB. */
export async function takeTurns(simulators, repeats) {
  const runsOf = simulators.map(() => []);
  for (let repeat = 1; repeat <= repeats; repeat++) {
    for (const [i, simulator] of simulators.entries()) {
      runsOf[i].push(await timeOnce(simulator));
      console.error(`${simulator.name}, run ${repeat} of ${repeats}: ${figure(runsOf[i].at(-1).whole, 2)} s`);
    }
  }
  return runsOf.map((runs, i) => ({
    name: simulators[i].name,
    runs,
    memory: Math.max(...runs.map(({ memory }) => memory)),
    ...Object.fromEntries(["rate", "loading", "whole", "speed", "crossings"].map((key) => [key, median(runs.map((run) => run[key]))])),
  }));
}

/** Prints what `takeTurns` gave. */
export function printRates(title, results) {
  console.log(`\n${title}\n`);
  printTable([
    ["", "Updates/s", "Range", "Mean speed, m/s", "Crossings", "Loading, s", "Whole, s", "Peak MiB"],
    ...results.map(({ name, runs, rate, speed, crossings, loading, whole, memory }) => {
      const range = [Math.min, Math.max].map((end) => figure(end(...runs.map((run) => run.rate)))).join(" to ");
      return [name, figure(rate), range, figure(speed, 2), figure(crossings), figure(loading, 2), figure(whole, 2), figure(memory)];
    }),
  ]);
}

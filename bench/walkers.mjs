// The speed of a large crowd: wanderers on a grid of paths, who go both ways and turn at every junction.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import readline from "node:readline";
import { parseArgs } from "node:util";
import { crossway, execute, figure, median, printTable, printVerdicts, scratch } from "./common.mjs";

const { values: options } = parseArgs({
  options: {
    repeats: { type: "string", default: "3" },
    walkers: { type: "string", default: "10000" },
  },
});
if (!(Number(options.repeats) >= 1)) throw new Error("--repeats is at least 1");
if (!(Number(options.walkers) >= 1)) throw new Error("--walkers is at least 1");

const BLOCK = 20;
const WIDTH = 3;
const SECONDS = 120;
const STEP = 0.1;
// 25 people for each junction make about a quarter of a person on each square metre.
const size = Math.max(2, Math.round(Math.sqrt(options.walkers / 25)));

function scenario() {
  const indices = [...Array(size).keys()];
  const waypoint = (row, column) =>
    `{ position = [${column * BLOCK}, ${row * BLOCK}], branches = [${row > 0 ? `"row${row - 1}.${column}"` : ""}] }`;
  const footpath = (row) =>
    `[[footpath]]\nid = "row${row}"\nwidth = ${WIDTH}\npoints = [${indices.map((column) => waypoint(row, column)).join(", ")}]\n`;
  return ["format = 1\n", ...indices.map(footpath), `[[spawner]]\nid = "people"\ncount = ${options.walkers}\n`].join("\n");
}

/** Of the last frame. */
async function meanSpeed(csv) {
  let column;
  let frame = { time: "", rows: 0, sum: 0 };
  for await (const line of readline.createInterface({ input: csv })) {
    const cells = line.split(",");
    if (column === undefined) {
      column = cells.indexOf("speed");
    } else {
      if (cells[0] !== frame.time) frame = { time: cells[0], rows: 0, sum: 0 };
      frame.rows++;
      frame.sum += Number(cells[column]);
    }
  }
  return frame.sum / frame.rows;
}

const file = path.join(scratch, "walkers.toml");
fs.writeFileSync(file, scenario());
const command = [crossway, "run", file, "--step", `${STEP}`, "--threads", "1"];

const ratios = [];
let walking = 0;
for (let repeat = 1; repeat <= options.repeats; repeat++) {
  const summary = JSON.parse(await execute([...command, "--duration", `${SECONDS}`, "--summary", "-"]));
  ratios.push(summary.simulated_s / summary.stepping_wall_s);
  walking = summary.pedestrians.walking;
  console.error(`Run ${repeat} of ${options.repeats}: ${figure(ratios.at(-1), 1)} times real time`);
}
const ratio = median(ratios);
console.error("One more run, untimed, for the mean speed");
const speed = await execute([...command, "--duration", "30", "--trajectories", "-"], meanSpeed);

console.log(`${size} × ${size} junctions of paths, at a step of ${STEP} s, on ${os.cpus()[0].model}\n`);
printTable([
  ["Walkers", "Times real time, median", "Range", "ns for a walker's step", "Mean speed, m/s"],
  [figure(walking), figure(ratio, 1), `${figure(Math.min(...ratios), 1)} to ${figure(Math.max(...ratios), 1)}`, figure((1e9 * STEP) / ratio / walking), figure(speed, 2)],
]);
printVerdicts("Walkers", [
  { name: "Times real time, for 10,000", value: (ratio * walking) / 10000, low: 30, digits: 1 },
  { name: "Mean speed, m/s", value: speed, low: 1.1, digits: 2 },
]);

// The speed of many rigid-body cars: autopilots that lap loops on hills, five to a loop, round rocks and trees.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { crossway, execute, figure, meanOfSpeedColumn, median, printTable, printVerdicts, scratch } from "./common.mjs";

const { values: options } = parseArgs({
  options: {
    repeats: { type: "string", default: "3" },
    cars: { type: "string", default: "300" },
  },
});
if (!(Number(options.repeats) >= 1)) throw new Error("--repeats is at least 1");
if (!(Number(options.cars) >= 1)) throw new Error("--cars is at least 1");

const SECONDS = 60;
const STEP = 0.02;
const RADIUS = 55;
const CELL = 150;
const CARS_ON_LOOP = 5;
const loops = Math.ceil(options.cars / CARS_ON_LOOP);
const side = Math.ceil(Math.sqrt(loops));

/** A point of a loop, which has three lobes. `turn` runs from 0 to 1. */
function pointOn(loop, turn, beside = 0) {
  const angle = 2 * Math.PI * turn;
  const radius = RADIUS * (1 + 0.14 * Math.sin(3 * angle + loop)) + beside;
  const middle = (cell) => (cell + 0.5 - side / 2) * CELL;
  return [middle(loop % side) + radius * Math.cos(angle), middle(Math.floor(loop / side)) + radius * Math.sin(angle)];
}

const list = (point) => `[${point.map((value) => value.toFixed(2)).join(", ")}]`;
const range = (count) => [...Array(count).keys()];

function course(loop) {
  const points = range(90).map((i) => list(pointOn(loop, i / 90)));
  const prop = (kind, turn, beside) => `[[prop]]\nkind = "${kind}"\nposition = ${list(pointOn(loop, turn, beside))}\n`;
  return [
    `[[course]]\nid = "loop${loop}"\nloop = true\npoints = [${points.join(", ")}]\n`,
    prop("rock", 0.1, 0.3),
    prop("tree", 0.7, -0.3),
    ...range(8).map((i) => prop("tree", i / 8, i % 2 ? 9 : -9)),
  ].join("\n");
}

function car(index) {
  const loop = Math.floor(index / CARS_ON_LOOP);
  const turn = (index % CARS_ON_LOOP) / CARS_ON_LOOP;
  const [from, to] = [pointOn(loop, turn), pointOn(loop, turn + 0.001)];
  const heading = (Math.atan2(to[1] - from[1], to[0] - from[0]) * 180) / Math.PI;
  return `[[car]]\nid = "car${index}"\nmodel = "offroader"\ncourse = "loop${loop}"\nposition = ${list(from)}\nheading_deg = ${heading.toFixed(1)}\n`;
}

function scenario() {
  const terrain = `[terrain]\ngenerate = "hills"\nsize = [${side * CELL + 50}, ${side * CELL + 50}]\nheight = [0, 14]\nsurface = "grass"\n`;
  return ["format = 1\n", terrain, ...range(loops).map(course), ...range(Number(options.cars)).map(car)].join("\n");
}

const file = path.join(scratch, "cars.toml");
fs.writeFileSync(file, scenario());
const command = [crossway, "run", file, "--step", `${5 * STEP}`, "--threads", "1", "--duration", `${SECONDS}`];

const ratios = [];
let cars = [];
for (let repeat = 1; repeat <= options.repeats; repeat++) {
  const summary = JSON.parse(await execute([...command, "--summary", "-"]));
  ratios.push(summary.simulated_s / summary.stepping_wall_s);
  cars = summary.cars;
  console.error(`Run ${repeat} of ${options.repeats}: ${figure(ratios.at(-1), 2)} times real time`);
}
const ratio = median(ratios);
console.error("One more run, untimed, for the mean speed");
const speed = await execute([...command, "--trajectories", "-"], meanOfSpeedColumn);
const total = (key) => cars.reduce((sum, each) => sum + each[key], 0);

console.log(`${loops} loops on hills, for ${SECONDS} s in steps of ${STEP} s, on ${os.cpus()[0].model}\n`);
printTable([
  ["Cars", "Times real time, median", "Range", "µs for a car's step", "Mean speed, m/s", "Contacts", "Resets"],
  [
    figure(cars.length),
    figure(ratio, 2),
    `${figure(Math.min(...ratios), 2)} to ${figure(Math.max(...ratios), 2)}`,
    figure((1e6 * STEP) / ratio / cars.length, 1),
    figure(speed, 1),
    figure(total("contacts")),
    figure(total("resets")),
  ],
]);
printVerdicts("Cars", [
  { name: "Times real time, for 300", value: (ratio * cars.length) / 300, low: 1, digits: 2 },
  { name: "Mean speed, m/s", value: speed, low: 5, digits: 1 },
  { name: "Contacts", value: total("contacts"), high: 0 },
  { name: "Resets", value: total("resets"), high: 0 },
]);

// Instructions for each vehicle update on a small grid. Unlike a time, the count is the same on a busy machine.
import fs from "node:fs";
import path from "node:path";
import { crossway, execute, printVerdicts, scratch } from "./common.mjs";
import { closedGrid } from "./inputs.mjs";

const MOST_INSTRUCTIONS_FOR_AN_UPDATE = 820;

const SIZE = 4;
const BLOCK = 300;
const FILLING = 100;

/** A closed grid of signals and three-lane roads, about as full as that of `grid`. Cars turn at random and none leaves. */
function scenario() {
  const { network, ways } = closedGrid(SIZE, BLOCK);
  return `format = 1
    run = { step = 1, duration = 300 }
    defaults.road.lanes = 3
    defaults.junction.control = "signal"
    ${network}
    flow = [{ id = "fill", from = ${JSON.stringify(ways)}, type = "car", per_hour = 250, end = ${FILLING} }]`;
}

const [file, profile] = ["grid.toml", "callgrind.out"].map((name) => path.join(scratch, name));
fs.writeFileSync(file, scenario());
const callgrind = ["valgrind", "--tool=callgrind", `--callgrind-out-file=${profile}`, "--toggle-collect=crossway::World::substep()"];
const summary = JSON.parse(await execute([...callgrind, crossway, "run", file, "--threads", "1", "--summary", "-"]));
const instructions = Number(/^totals: (\d+)/m.exec(fs.readFileSync(profile, "utf8"))?.[1]);
if (!(instructions > 0)) throw new Error(`callgrind counted nothing: is World::substep() still a function of its own in ${crossway}?`);

// The lower bounds keep an empty or frozen grid from passing.
printVerdicts(`${SIZE} × ${SIZE} junctions`, [
  { name: "Vehicle updates", value: summary.vehicle_updates, low: 60_000 },
  { name: "Junction crossings", value: summary.movements.reduce((sum, { served }) => sum + served, 0), low: 1000 },
  { name: "Instructions for each update", value: instructions / summary.vehicle_updates, high: MOST_INSTRUCTIONS_FOR_AN_UPDATE },
]);

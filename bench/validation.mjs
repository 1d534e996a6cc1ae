// Behaviour against the published figures: the tables of docs/validation.md and, with --plots FOLDER, its plots.
import fs from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { crossway, execute } from "./common.mjs";
import { plot } from "./plot.mjs";
import { showCars } from "./validation/cars.mjs";
import { showStreets } from "./validation/streets.mjs";

const { values, positionals } = parseArgs({ options: { plots: { type: "string" } }, allowPositionals: true });
const parts = { streets: showStreets, cars: showCars };

function draw(name, chart) {
  if (values.plots) fs.writeFileSync(path.join(values.plots, `validation-${name}.svg`), plot(chart));
}

for (const part of positionals.length > 0 ? positionals : Object.keys(parts)) {
  const results = JSON.parse(await execute([path.join(path.dirname(crossway), "validate"), part]));
  parts[part](results, draw);
}

// Reading 25,000 poses through Python.
import path from "node:path";
import { execute, printVerdicts, scratch } from "./common.mjs";
import { gridWith, walks } from "./inputs.mjs";

const python = path.join(process.env.CROSSWAY_PYTHON_TOOLS, "bin/python");
await execute([path.join(import.meta.dirname, "../scripts/build-python"), python, path.join(scratch, "crossway")]);
const grid = await gridWith(scratch, 30, walks, 25_000);
const times = JSON.parse(await execute(["env", `PYTHONPATH=${scratch}`, python, path.join(import.meta.dirname, "poses.py"), grid]));

printVerdicts("Poses through Python", [
  { name: "Poses", value: times.poses, low: 25_000 },
  { name: "The first read after a step, which works them out, ms", value: times.first, high: 1, digits: 2 },
  { name: "Of that, from the engine into NumPy, ms", value: times.copy, high: 1, digits: 2 },
  { name: "Reading them again, and taking the mean speed, ms", value: times.again, high: 1, digits: 2 },
  { name: "The first read over the step", value: times.first / times.step, digits: 2 },
]);

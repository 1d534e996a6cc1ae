// usage: node scripts/tidy.mjs [--build FOLDER] [FILE or FOLDER...]
// Runs clang-tidy on the project's C++, skipping each batch of files that has passed before with the same inputs.
import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { textOf, withHeaders } from "./includes.mjs";

const { values, positionals } = parseArgs({
  options: { build: { type: "string", default: "build" } },
  allowPositionals: true,
});
const root = process.cwd();
const build = path.resolve(values.build);
const passes = path.join(process.env.CROSSWAY_CACHE ?? build, "tidy");
const flags = ["--quiet", "--extra-arg=-Wno-unknown-warning-option"];

function configsOf(file) {
  const folder = path.dirname(file);
  const above = folder.length > root.length ? configsOf(folder) : [];
  return [...above, path.join(folder, ".clang-tidy")].filter(fs.existsSync);
}

/** The command names the environment, and so stands for the versions of clang-tidy and of every library. */
function keyOf({ files, command }) {
  const folders = [...command.matchAll(/ -I(?:"([^"]+)"|(\S+))/g)].map((match) => match[1] ?? match[2]);
  const hash = createHash("sha256").update([command, ...flags].join(" ").replaceAll(root, "."));
  const inputs = new Set(files.flatMap(configsOf));
  for (const file of files) withHeaders(file, folders, inputs);
  for (const input of inputs) hash.update(`\0${path.relative(root, input)}\0`).update(fs.readFileSync(input));
  return hash.digest("hex");
}

/**
 * Several checks look only at the main file, so a batch is linted as one text and not as a list of includes.
 * `placeOf` gives the file and line that a line of it came from.
 */
function joined(files) {
  const lines = [];
  const places = [];
  const included = new Set();
  for (const file of files) {
    const own = textOf(file, true).split("\n");
    for (const [index, line] of own.entries()) {
      lines.push(included.has(line) ? "" : line);
      places.push(`${file}:${index + 1}`);
    }
    for (const line of own) if (line.startsWith("#include ")) included.add(line);
  }
  return { text: lines.join("\n"), placeOf: (line) => places[line - 1] };
}

function lint({ files, file, directory, command }) {
  const folder = fs.mkdtempSync(path.join(build, "lint-"));
  const whole = path.join(folder, "batch.cpp");
  const { text, placeOf } = joined(files);
  const beside = [...new Set(files.map((each) => ` -iquote "${path.dirname(each)}"`))].join("");
  const unit = { directory, file: whole, command: command.replace(file, whole) + beside };
  fs.writeFileSync(whole, text);
  fs.writeFileSync(path.join(folder, "compile_commands.json"), JSON.stringify([unit]));
  const config = `--config-file=${configsOf(files[0]).at(-1)}`;
  return new Promise((resolve) => {
    execFile("clang-tidy", ["-p", folder, config, ...flags, whole], { maxBuffer: Infinity }, (error, findings) => {
      fs.rmSync(folder, { recursive: true });
      const others = files.length > 1 ? ` and ${files.length - 1} more` : "";
      console.log(`${error ? "FAILED" : "passed"} ${path.relative(root, files[0])}${others}`);
      const place = new RegExp(`${RegExp.escape(whole)}:(\\d+)`, "g");
      if (error) console.log(findings.replace(place, (_, line) => placeOf(line)) || error.message);
      resolve(!error);
    });
  });
}

/** The files that we wrote, of one that the compiler is given. */
function filesOf({ file }) {
  if (!file.startsWith(build + path.sep)) return [file];
  return file.includes(`${path.sep}Unity${path.sep}`) ? [...textOf(file).matchAll(/^#include "(.+)"/gm)].map((match) => match[1]) : [];
}

function chosenUnits() {
  const units = JSON.parse(fs.readFileSync(path.join(build, "compile_commands.json"), "utf8"));
  const named = positionals.map((name) => path.resolve(name) + path.sep);
  const isChosen = (file) => named.length === 0 || named.some((name) => (file + path.sep).startsWith(name));
  return units.map((unit) => ({ ...unit, files: filesOf(unit) })).filter(({ files }) => files.some(isChosen));
}

fs.mkdirSync(passes, { recursive: true });
const units = chosenUnits().map((unit) => ({ ...unit, key: keyOf(unit) }));
const queue = units.filter(({ key }) => !fs.existsSync(path.join(passes, key)));
const unchanged = units.length - queue.length;
let failures = 0;

async function work() {
  for (let unit = queue.pop(); unit; unit = queue.pop()) {
    if (!(await lint(unit))) failures++;
    else if (keyOf(unit) === unit.key) fs.writeFileSync(path.join(passes, unit.key), ""); // Unless edited meanwhile.
  }
}

await Promise.all(Array.from({ length: os.availableParallelism() }, work));
console.log(`clang-tidy: ${units.length} batches, ${unchanged} unchanged, ${failures} with findings`);
process.exitCode = failures > 0 || units.length === 0 ? 1 : 0;

// usage: node scripts/tidy.mjs [--build FOLDER] [FILE or FOLDER...]
// Runs clang-tidy on the project's C++, skipping each file that has passed before with the same inputs.
import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";

const { values, positionals } = parseArgs({
  options: { build: { type: "string", default: "build" } },
  allowPositionals: true,
});
const root = process.cwd();
const build = path.resolve(values.build);
const passes = path.join(process.env.CROSSWAY_CACHE ?? build, "tidy");
const flags = ["--quiet", "--extra-arg=-Wno-unknown-warning-option"];

/** A file and every header of the project that it can reach, whatever the conditions around an include. */
function withHeaders(file, folders, found = new Set()) {
  found.add(file);
  for (const [, name] of fs.readFileSync(file, "utf8").matchAll(/^\s*#\s*(?:include|embed)\s*"([^"]+)"/gm)) {
    const header = [path.dirname(file), ...folders].map((folder) => path.resolve(folder, name)).find(fs.existsSync);
    if (header && !found.has(header)) withHeaders(header, folders, found);
  }
  return found;
}

function configsOf(file) {
  const folder = path.dirname(file);
  const above = folder.length > root.length ? configsOf(folder) : [];
  return [...above, path.join(folder, ".clang-tidy")].filter(fs.existsSync);
}

/** The command names the environment, and so stands for the versions of clang-tidy and of every library. */
function keyOf({ file, command }) {
  const folders = [...command.matchAll(/ -I(?:"([^"]+)"|(\S+))/g)].map((match) => match[1] ?? match[2]);
  const hash = createHash("sha256").update([command, ...flags].join(" ").replaceAll(root, "."));
  for (const input of [...configsOf(file), ...withHeaders(file, folders)]) {
    hash.update(`\0${path.relative(root, input)}\0`).update(fs.readFileSync(input));
  }
  return hash.digest("hex");
}

function lint(file) {
  return new Promise((resolve) => {
    execFile("clang-tidy", ["-p", build, ...flags, file], { maxBuffer: Infinity }, (error, findings) => {
      console.log(`${error ? "FAILED" : "passed"} ${path.relative(root, file)}`);
      if (error) console.log(findings || error.message);
      resolve(!error);
    });
  });
}

function chosenUnits() {
  const units = JSON.parse(fs.readFileSync(path.join(build, "compile_commands.json"), "utf8"));
  const written = units.filter(({ file }) => !file.startsWith(build + path.sep));
  const named = positionals.map((name) => path.resolve(name) + path.sep);
  return written.filter(({ file }) => named.length === 0 || named.some((name) => (file + path.sep).startsWith(name)));
}

fs.mkdirSync(passes, { recursive: true });
const units = chosenUnits().map((unit) => ({ ...unit, key: keyOf(unit) }));
const queue = units.filter(({ key }) => !fs.existsSync(path.join(passes, key)));
const unchanged = units.length - queue.length;
let failures = 0;

async function work() {
  for (let unit = queue.pop(); unit; unit = queue.pop()) {
    if (!(await lint(unit.file))) failures++;
    else if (keyOf(unit) === unit.key) fs.writeFileSync(path.join(passes, unit.key), ""); // Unless edited meanwhile.
  }
}

await Promise.all(Array.from({ length: os.availableParallelism() }, work));
console.log(`clang-tidy: ${units.length} files, ${unchanged} unchanged, ${failures} with findings`);
process.exitCode = failures > 0 || units.length === 0 ? 1 : 0;

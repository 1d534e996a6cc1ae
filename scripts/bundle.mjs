// usage: node scripts/bundle.mjs FOLDER
// Copies into an installation every library that it takes from the build environment, with their licences.
// The copies get names of their own, so that they cannot be mistaken for those that a host program has loaded.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { isolate } from "./isolate.mjs";

const folder = path.resolve(process.argv[2]);
const environment = process.env.CONDA_PREFIX;
const run = (program, ...args) => execFileSync(program, args, { encoding: "utf8" });

/** MPI must be the machine's own, and the C library's parts are on every Linux. */
const sourceOf = (name) => [path.join(environment, "lib", name)].find((file) => !name.startsWith("libmpi") && fs.existsSync(file));
const privateName = (name) => name.replace(/\.so(\..*)?$/, "-crossway.so");
const needsOf = (file) => run("patchelf", "--print-needed", file).split("\n").filter((name) => name && sourceOf(name));

function repoint(file, libraries, ...more) {
  run("strip", "--strip-unneeded", file);
  isolate(file);
  const renamings = needsOf(file).flatMap((name) => ["--replace-needed", name, privateName(name)]);
  if (renamings.length + more.length > 0) run("patchelf", ...renamings, ...more, file);
  run("patchelf", "--force-rpath", "--set-rpath", libraries, file);
}

/** Adds the libraries that these need, and those that they do, by name. */
function withAllNeeds(names, found = new Set()) {
  for (const name of names) if (!found.has(name)) withAllNeeds(needsOf(sourceOf(name)), found.add(name));
  return found;
}

/** Stripping and patching take a while, so each library is prepared once for an environment. */
function prepared(name) {
  const recipe = createHash("sha256").update(fs.readFileSync(import.meta.filename)).update(String(isolate)).digest("hex").slice(0, 8);
  const file = path.join(process.env.CROSSWAY_CACHE, `bundled-${path.basename(environment)}-${recipe}`, name);
  if (fs.existsSync(file)) return file;
  const draft = `${file}.${process.pid}`;
  fs.cpSync(fs.realpathSync(sourceOf(name)), draft);
  fs.chmodSync(draft, 0o755);
  repoint(draft, "$ORIGIN", "--set-soname", privateName(name));
  fs.renameSync(draft, file);
  return file;
}

/** Lists the packages that these files came from, and copies their licences. */
function credit(files, into) {
  const records = fs.globSync(path.join(environment, "conda-meta", "*.json")).map((file) => JSON.parse(fs.readFileSync(file, "utf8")));
  const wanted = new Set(files.map((file) => path.relative(environment, fs.realpathSync(file))));
  const lines = ["The libraries of others that are in lib/crossway or built into Crossway, as conda-forge packages them.", ""];
  fs.mkdirSync(into, { recursive: true });
  for (const record of records.filter((each) => each.files.some((file) => wanted.has(file)))) {
    lines.push(`${record.name} ${record.version}: ${record.license}`);
    const texts = path.join(record.extracted_package_dir ?? "", "info/licenses");
    if (fs.existsSync(texts)) fs.cpSync(texts, path.join(into, record.name), { recursive: true, dereference: true });
  }
  const modules = path.join(import.meta.dirname, "../viewer/node_modules");
  for (const name of Object.keys(JSON.parse(fs.readFileSync(path.join(modules, "../package.json"), "utf8")).dependencies)) {
    const { version, license } = JSON.parse(fs.readFileSync(path.join(modules, name, "package.json"), "utf8"));
    lines.push(`${name} ${version}, in the viewer: ${license}`);
    fs.cpSync(path.join(modules, name, "LICENSE"), path.join(into, name, "LICENSE"));
  }
  fs.writeFileSync(path.join(into, "README.txt"), `${lines.join("\n")}\n`);
}

const ours = Object.entries({
  "bin/crossway": "$ORIGIN/../lib/crossway",
  "bin/crossway_mpi.so": "$ORIGIN/../lib/crossway",
  "lib/libcrossway.so": "$ORIGIN/crossway",
  "lib/crossway/libcrossway_engine.so": "$ORIGIN",
})
  .map(([name, libraries]) => ({ file: path.join(folder, name), libraries }))
  .filter(({ file }) => fs.existsSync(file));

// GDAL is not linked, but opened by this name.
const GDAL = "libgdal.so";
const names = [...withAllNeeds([GDAL, ...ours.flatMap(({ file }) => needsOf(file))])];
for (const name of names) fs.cpSync(prepared(name), path.join(folder, "lib/crossway", name === GDAL ? name : privateName(name)));
for (const { file, libraries } of ours) {
  if (run("patchelf", "--print-rpath", file).trim() !== libraries) repoint(file, libraries);
}
fs.cpSync(path.join(environment, "share/proj/proj.db"), path.join(folder, "share/crossway/proj/proj.db"));
const headers = ["nlohmann/json.hpp", "boost/version.hpp", "CLI/CLI.hpp", "toml++/toml.h"].map((name) => path.join(environment, "include", name));
credit([...names.map(sourceOf), ...headers], path.join(folder, "share/crossway/licences"));

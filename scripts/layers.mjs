// usage: node scripts/layers.mjs
// Checks that each folder of src/ includes only what the table of modules in docs/architecture.md allows.
import fs from "node:fs";
import path from "node:path";

const MANUAL = "docs/architecture.md";
const LIBRARIES = Object.entries({
  TBB: /^tbb\//,
  GEOS: /^geos/,
  "toml++": /^toml\+\+\//,
  expat: /^expat\.h/,
  zlib: /^zlib\.h/,
  iconv: /^iconv\.h/,
  GDAL: /^(gdal|cpl_|ogr_)/,
  nlohmann_json: /^nlohmann\//,
  Jolt: /^Jolt\//,
  Embree: /^embree/,
  Beast: /^boost\/(beast|asio)/,
  "Boost.Math": /^boost\/math/,
  "Boost.PFR": /^boost\/pfr/,
  libmosquitto: /^mosquitto\.h/,
  MPICH: /^mpi\.h/,
  CLI11: /^CLI\//,
});

const faults = [];
const modules = new Map();
const table = /^\| Module \|.*\n.*\n((?:\|.*\n)+)/m.exec(fs.readFileSync(MANUAL, "utf8"))[1];
for (const row of table.trim().split("\n")) {
  const [, name, , uses, libraries] = row.split("|").map((cell) => cell.trim().replaceAll("`", ""));
  const reach = new Set([name]);
  for (const used of uses.split(", ").filter(Boolean)) {
    // So there can be no cycle.
    if (!modules.has(used)) faults.push(`${MANUAL}: ${name} uses ${used}, which is not listed before it`);
    for (const each of modules.get(used)?.reach ?? []) reach.add(each);
  }
  modules.set(name, { reach, libraries: libraries.split(", ").filter(Boolean), seen: new Set() });
}

for (const file of fs.globSync("src/**/*.[ch]pp").toSorted()) {
  const name = file.split(path.sep)[1];
  const module = modules.get(name);
  if (!module) {
    faults.push(`${file}: ${MANUAL} does not list the module ${name}`);
    continue;
  }
  for (const [index, line] of fs.readFileSync(file, "utf8").split("\n").entries()) {
    const [, mark, header] = /^#\s*include\s*([<"])(.+)[>"]/.exec(line) ?? [];
    const library = mark === "<" ? LIBRARIES.find(([, pattern]) => pattern.test(header))?.[0] : undefined;
    const other = mark === '"' ? header.split("/")[0] : name;
    module.seen.add(library);
    if (!module.reach.has(other)) faults.push(`${file}:${index + 1}: ${name} may not use ${other}`);
    if (library && !module.libraries.includes(library)) faults.push(`${file}:${index + 1}: ${name} may not use ${library}`);
  }
}
for (const [name, { libraries, seen }] of modules) {
  if (!fs.existsSync(path.join("src", name))) faults.push(`${MANUAL}: there is no folder src/${name}`);
  for (const library of libraries.filter((each) => !seen.has(each))) faults.push(`${MANUAL}: ${name} does not use ${library}`);
}

for (const fault of faults) console.error(fault);
if (faults.length > 0) console.error(`  fix: move the code to a module that may use it, or change the table in ${MANUAL}`);
process.exitCode = faults.length > 0 ? 1 : 0;

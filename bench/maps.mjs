// OpenStreetMap files with no options: whether traffic flows, how soon it is on show, and how the cost grows with the map.
/* global performance */

import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import zlib from "node:zlib";

import { auditedRun, crossway, execute, faultVerdicts, figure, median, printTable, printVerdicts, runParts, scratch, shared, timeStart } from "./common.mjs";

const { values, positionals } = parseArgs({
  options: {
    only: { type: "string", default: "flow,start,growth" },
    repeats: { type: "string", default: "3" },
    blocks: { type: "string", default: "100" },
  },
  allowPositionals: true,
});
const folder = path.join(shared, "data", "osm");

/** The files whose names start with one of these. */
function mapsCalled(names) {
  const files = fs.readdirSync(folder).filter((file) => /\.osm(\.gz|\.pbf)?$/.test(file));
  const unknown = names.find((name) => !files.some((file) => file.startsWith(name)));
  if (unknown) throw new Error(`"${unknown}" is not one of ${files.join(", ")}`);
  return files.filter((file) => names.some((name) => file.startsWith(name))).toSorted();
}

async function repeated(measure) {
  const results = [];
  for (let i = 0; i < Number(values.repeats); i++) results.push(await measure());
  return results;
}

async function flow() {
  const rows = [];
  const hashes = new Map();
  for (const file of mapsCalled(positionals.length > 0 ? positionals : [""])) {
    const { summary, faults } = await auditedRun(path.join(folder, file), "--duration", "900", "--step", "0.5");
    const { requested, arrived, removed } = summary.vehicles;
    const twin = file.split(".")[0];
    printVerdicts(file, [
      { name: "Requested", value: requested, low: 20 },
      { name: "Arrived", value: arrived, low: Math.ceil(requested / 2) },
      { name: "Removed", value: removed, high: 0 },
      ...faultVerdicts(faults),
      ...(hashes.has(twin) ? [{ name: "Same state_hash as from XML", value: Number(hashes.get(twin) === summary.state_hash), low: 1 }] : []),
    ]);
    hashes.set(twin, summary.state_hash);
    for (const example of faults.examples) console.log(example);
    const faultCount = faultVerdicts(faults).reduce((sum, { value }) => sum + value, 0);
    rows.push([file, ...[requested, arrived, removed, summary.pedestrians.requested, faultCount].map((count) => figure(count))]);
  }
  console.log();
  printTable([["Map", "Requested", "Arrived", "Removed", "People", "Audit's faults"], ...rows]);
}

/** Milliseconds, or nothing where it cannot read the map. It gets plain XML, and no option but its output. */
function timeNetconvert(file) {
  if (file.endsWith(".pbf")) return undefined;
  const plain = path.join(scratch, "plain.osm");
  fs.writeFileSync(plain, file.endsWith(".gz") ? zlib.gunzipSync(fs.readFileSync(file)) : fs.readFileSync(file));
  const options = ["--osm-files", plain, "-o", path.join(scratch, "plain.net.xml"), "--xml-validation", "never"];
  const started = performance.now();
  const { status, stderr } = spawnSync("netconvert", options, { stdio: ["ignore", "ignore", "pipe"], maxBuffer: 1 << 28 });
  if (status !== 0) throw new Error(`netconvert failed on ${file}:\n${stderr}`);
  return performance.now() - started;
}

async function start() {
  const rows = [];
  const verdicts = [];
  for (const name of mapsCalled(positionals.length > 0 ? positionals : ["asu_campus", "monaco"])) {
    const file = path.join(folder, name);
    const runs = await repeated(() => timeStart(crossway, file, "ignore"));
    const [address, frame] = [0, -1].map((stage) => median(runs.map((times) => times.at(stage))));
    const peer = median(await repeated(() => timeNetconvert(file)));
    rows.push([name, figure(address), figure(frame), ...(Number.isNaN(peer) ? ["", ""] : [figure(peer), figure(frame / peer, 2)])]);
    verdicts.push({ name, value: frame, high: 3000 });
  }
  console.log();
  printTable([["Median ms", "Address printed", "First frame", "netconvert", "First frame / netconvert"], ...rows]);
  printVerdicts("Ms to the first frame", verdicts);
}

/** A town of about this many blocks, each with a house. No two junctions are alike, so none shares another's bake. */
function town(blocks) {
  const columns = Math.round(Math.sqrt(blocks));
  const rows = Math.round(blocks / columns);
  const nodes = [];
  const ways = [];
  const tagged = (tags) => Object.entries(tags).map(([key, value]) => `<tag k="${key}" v="${value}"/>`).join("");
  const node = (x, y, tags = {}) =>
    nodes.push(`<node id="${nodes.length + 1}" lat="${(48 + y / 111200).toFixed(7)}" lon="${(11 + x / 74600).toFixed(7)}">${tagged(tags)}</node>`);
  const way = (ids, tags) => ways.push(`<way id="${ways.length + 1}">${ids.map((id) => `<nd ref="${id}"/>`).join("")}${tagged(tags)}</way>`);
  const isMain = (line) => line % 5 === 2;
  const street = (line, name) => ({ name: `${name} ${line}`, ...(isMain(line) ? { highway: "secondary", lanes: 4 } : { highway: "residential" }) });
  const upTo = (last) => Array.from({ length: last + 1 }, (_, i) => i);
  const corners = upTo(rows).map((j) =>
    upTo(columns).map((i) =>
      node(100 * i + 9 * Math.sin(7 * i + 3 * j), 100 * j + 9 * Math.sin(2 * i + 5 * j), isMain(i) && isMain(j) ? { highway: "traffic_signals" } : {}),
    ),
  );
  for (const j of upTo(rows)) way(corners[j], street(j, "Street"));
  for (const i of upTo(columns)) way(corners.map((row) => row[i]), street(i, "Avenue"));
  for (const j of upTo(rows - 1)) {
    for (const i of upTo(columns - 1)) {
      const outline = [[30, 30], [70, 30], [70, 70], [30, 70]].map(([x, y]) => node(100 * i + x, 100 * j + y));
      way([...outline, outline[0]], { building: "yes" });
    }
  }
  return `<osm version="0.6">\n${[...nodes, ...ways].join("\n")}\n</osm>\n`;
}

async function growth() {
  const [map, usage] = ["town.osm", "usage"].map((name) => path.join(scratch, name));
  const sizes = [1, 10].map((factor) => factor * Number(values.blocks));
  const costs = [];
  for (const blocks of sizes) {
    fs.writeFileSync(map, town(blocks));
    const runs = await repeated(async () => {
      const started = performance.now();
      await execute(["time", "-f", "%M", "-o", usage, crossway, "run", map, "--duration", "1"]);
      return [performance.now() - started, Number(fs.readFileSync(usage, "utf8")) / 1024];
    });
    costs.push([0, 1].map((column) => median(runs.map((run) => run[column]))));
  }
  console.log();
  printTable([["Blocks", "Ms to load", "Peak MB"], ...sizes.map((blocks, i) => [blocks, ...costs[i]].map((value) => figure(value)))]);
  printVerdicts("Ten times the map", ["Time", "Memory"].map((name, i) => ({ name, value: costs[1][i] / costs[0][i], high: 12, digits: 1 })));
}

await runParts({ flow, start, growth }, values.only);

// Small, valid inputs for each target to start from. targets.hpp says what their parts are.

import { Buffer } from "node:buffer";
import fs from "node:fs";
import path from "node:path";
import zlib from "node:zlib";

import { crossway, execute, root, scratch, shared } from "../common.mjs";

const own = (name) => fs.readFileSync(path.join(root, name));
const found = (pattern, folder = root) => fs.globSync(pattern, { cwd: folder }).map((name) => fs.readFileSync(path.join(folder, name)));
const real = (pattern) => found(pattern, path.join(shared, "data"));
const bytes = (...pieces) => Buffer.concat(pieces.map((piece) => Buffer.from(piece)));
const joined = (...parts) => bytes(...parts.flatMap((part, i) => (i > 0 ? ["\n%%\n", part] : [part])));
const firstLines = (file, count) => Buffer.from(file.toString("latin1").split("\n").slice(0, count).join("\n"), "latin1");
const manual = () => found("docs/*.md").join("\n");

function scenario() {
  const snippets = [...manual().matchAll(/```toml\n([^]*?)```/g)].map(([, text]) => text);
  const tee = 'junction = [{ id = "centre", arms = ["north", "east", "west"], arm_length = 50 }]\n';
  const whole = (text) => (text.includes("format =") ? text : `format = 1\n${text.includes("[[junction]]") ? "" : tee}${text}`);
  const withCar = (preset) => `format = 1\ncar = [{ model = "mine", position = [0, 0] }]\n[car_model.mine]\n${preset}`.replace(/\nformat = 1/, "").replaceAll(/^(\[+)(?!car_model)(?=[a-z])/gm, "$1car_model.mine.");
  return [...snippets.map(whole), ...found("tests/world/data/*/*.toml"), ...found("presets/*.toml").map(withCar)];
}

function sumo() {
  const people = `<routes><vType id="t" vClass="bus" length="9" accel="1" speedFactor="normc(1,0.1,0.2,2)"/>
<vTypeDistribution id="d"><vType id="u" probability="2"/></vTypeDistribution>
<person id="p" depart="0"><walk from="EDGE" to="EDGE" arrivalPos="9"/></person>
<personFlow id="q" begin="0" end="9" period="1"><walk edges="EDGE"/></personFlow>
<flow id="f" type="d" begin="0" end="99" number="9" from="EDGE" to="EDGE" departLane="0" departPos="2" departSpeed="3"/>
<vehicle id="v" type="t" depart="0"><route edges="EDGE" repeat="0"/><stop lane="EDGE_0" endPos="19" duration="5"/></vehicle></routes>`;
  const time = '<begin value="0"/><end value="60"/><step-length value="0.5"/><scale value="1"/>';
  const withPeople = (net) => joined(net, people.replaceAll("EDGE", /<edge id="([^:"]+)"/.exec(net)[1]), time);
  return [joined(own("tests/import/data/tee.net.xml"), own("tests/import/data/tee.rou.xml"), time), ...found("tests/import/data/*.net.xml").map(withPeople)];
}

function tinyPbf() {
  const varint = (n) => (n < 128 ? [n] : [128 + (n % 128), ...varint(Math.floor(n / 128))]);
  const field = (number, ...pieces) => bytes([8 * number + 2], varint(bytes(...pieces).length), ...pieces);
  const deltas = (number, list) => field(number, list.flatMap((n) => varint(n < 0 ? -2 * n - 1 : 2 * n)));
  const blob = (kind, body) => {
    const header = bytes(field(1, kind), [24], varint(field(1, body).length));
    return bytes([0, 0, 0, header.length], header, field(1, body));
  };
  const texts = field(1, ...["", "highway", "residential", "type", "restriction"].map((text) => field(1, text)));
  const nodes = field(2, deltas(1, [1, 1, 1]), deltas(8, [480_000_000, 5000, 0]), deltas(9, [110_000_000, 0, 7000]), field(10, [0, 0, 0]));
  const way = field(3, [8, 1], field(2, [1]), field(3, [2]), deltas(8, [1, 1, 1]));
  const relation = field(4, [8, 1], field(2, [3]), field(3, [4]), field(8, [0]), deltas(9, [1]), field(10, [1]));
  return bytes(blob("OSMHeader", field(4, "DenseNodes")), blob("OSMData", bytes(texts, field(2, nodes), field(2, way), field(2, relation))));
}

function osm() {
  const places = [[0, 0], [6, 0], [0, 6], [-6, 0], [0, -6], [2, 2], [4, 2], [4, 4], [2, 0]];
  const tags = (text) => text.split(" ").filter(Boolean).map((tag) => `<tag k="${tag.replace("=", '" v="')}"/>\n`).join("");
  const node = ([x, y], i, text) => `<node id="${i + 1}" lat="${(48 + y / 1e4).toFixed(4)}" lon="${(11 + x / 1e4).toFixed(4)}">\n${tags(text)}</node>\n`;
  const way = (id, nodes, text) => `<way id="${id}">\n${nodes.map((ref) => `<nd ref="${ref}"/>\n`).join("")}${tags(text)}</way>\n`;
  const turn = `<relation id="1">\n<member type="way" ref="1" role="from"/>\n<member type="node" ref="1" role="via"/>\n<member type="way" ref="2" role="to"/>\n${tags("type=restriction restriction=no_left_turn")}</relation>\n`;
  const map = (control, street, area) =>
    `<osm version="0.6">\n${places.map((place, i) => node(place, i, { 0: control, 8: "highway=crossing" }[i] ?? "")).join("")}` +
    `${way(1, [2, 9, 1], street)}${way(2, [1, 3], "highway=residential")}${way(3, [1, 4], "highway=tertiary maxspeed=30")}${way(4, [6, 7, 8, 6], area)}${way(5, [5, 9, 6], "highway=footway width=2")}${turn}</osm>`;
  return [
    own("examples/twin/map.osm"),
    tinyPbf(),
    map("highway=traffic_signals", "highway=primary lanes=3 lanes:forward=2 turn:lanes:forward=left|right sidewalk=both cycleway=lane", "building=yes building:levels=3 height=9"),
    map("highway=stop", "highway=secondary bridge=yes layer=1 width=7", "natural=water"),
    map("highway=mini_roundabout", "highway=service tunnel=yes layer=-1 oneway=yes", "highway=primary junction=roundabout"),
  ];
}

function counts() {
  const sheet = '<worksheet>\n<row r="1">\n<c r="A1" t="s"><v>0</v></c>\n<c r="B1" t="s"><v>1</v></c>\n</row>\n<row r="2">\n<c r="A2" s="1"><v>0.5</v></c>\n<c r="B2"><v>9</v></c>\n</row>\n<mergeCell ref="B1:B1"/>\n</worksheet>';
  const styles = '<styleSheet><numFmt numFmtId="170" formatCode="h:mm"/><cellXfs><xf numFmtId="0"/><xf numFmtId="170"/></cellXfs></styleSheet>';
  return [
    own("examples/twin/counts.csv"),
    ...real("counts/*").map((file) => firstLines(file, 6)),
    "date,time,approach,turn,class,count\n2026-03-18,5:00 PM,Northbound,Left,car,7\n2026-03-18,5:15 PM,Northbound,Left,bus,1\n",
    ",Northbound,,,Eastbound,,\nStart,Left,Thru,Peds,Right,U-Turn,Total\n7:00,1,2,3,4,0,7\n7:15,1,2,3,4,0,7\n",
    joined(sheet, "<sst><si><t>Time</t></si><si><t>NBT</t></si></sst>", styles),
  ];
}

const utdf = () => [own("examples/twin/timing.csv"), joined(own("examples/twin/timing.csv"), "import")];

function log() {
  const events = [[0, 1, 2], [1, 82, 3], [2, 81, 3], [5, 21, 2], [9, 8, 2], [12, 10, 2], [14, 11, 2], [14, 1, 4], [20, 8, 4]];
  const text = `Timestamp,Event,Parameter\n${events.map(([second, ...rest]) => `2026-03-18 08:00:${String(second).padStart(2, "0")}.0,${rest}\n`).join("")}`;
  const pairs = real("signals/odot_sample_events.csv").map((file) => joined(firstLines(file, 40), ...real("signals/odot_sample_detectors.csv")));
  return [text, joined(text, "Phase,Parameter,Function\n2,3,Advance\n"), ...pairs, ...real("signals/udot*").map((file) => firstLines(file, 12))];
}

async function heightmap() {
  const samples = Buffer.from(Array.from({ length: 50 }, (_, i) => i % 7));
  const [raw, tile] = ["a.raw", "n43e007.hgt"].map((name) => path.join(scratch, name));
  fs.writeFileSync(raw, samples);
  fs.writeFileSync(tile, Buffer.alloc(2 * 1201 * 1201, 1));
  const converted = async (name, ...options) => {
    await execute(["gdal_translate", "-q", "-srcwin", "0", "0", "5", "5", ...options, tile, path.join(scratch, name)]);
    return fs.readFileSync(path.join(scratch, name));
  };
  await execute(["cmake", "-E", "chdir", scratch, "cmake", "-E", "tar", "cf", "a.zip", "--format=zip", "a.raw"]);
  const size = "size = [40, 40]\nheight = [0, 9]";
  const corners = Buffer.from(new Float32Array([0, 0, 0, 4, 0, 0, 0, 3, 2]).buffer).toString("base64");
  const model = {
    asset: { version: "2.0" },
    scenes: [{ nodes: [0] }],
    nodes: [{ children: [1], scale: [1, 2, 1] }, { mesh: 0, rotation: [0, 0, 0, 1] }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, mode: 4 }] }],
    accessors: [{ bufferView: 0, byteOffset: 0, componentType: 5126, count: 3, type: "VEC3" }],
    bufferViews: [{ buffer: 0, byteLength: 36, byteStride: 12 }],
    buffers: [{ byteLength: 36, uri: `data:;base64,${corners}` }],
  };
  const track = [0, 1, 2, 3].map((i) => `<trkpt lat="45.000${i}" lon="13.000${i * i}"><ele>${i}</ele></trkpt>\n`).join("");
  return [
    joined("a.raw", `${size}\nresolution = 5\ncrop = [1, 1, 3, 3]`, samples),
    joined("a.raw.gz", size, zlib.gzipSync(samples)),
    joined("a.zip", size, fs.readFileSync(path.join(scratch, "a.zip"))),
    joined("n43e007.hgt", "size = [90, 90]\nlatitude = [43.2, 43.8]\nlongitude = [7.1, 7.7]", samples),
    joined("a.png", size, await converted("a.png", "-ot", "UInt16")),
    joined("a.tif", "", await converted("a.tif")),
    joined("a.tif", "", await converted("a.tif", "-ot", "Float32", "-a_srs", "EPSG:32632", "-a_ullr", "5e5", "5000050", "500050", "5e6", "-co", "COMPRESS=LZW")),
    joined("a.gpx", "", `<gpx><trk><trkseg>\n${track}</trkseg></trk></gpx>`),
    joined("a.gltf", "", JSON.stringify(model)),
  ];
}

async function snapshot() {
  const seeds = [joined("format2/rush.toml", own("tests/cli/data/rush.jsonl").toString().replaceAll(/"tick":(\d)00/g, '"tick":$1'))];
  for (const name of ["format1/tee.sumocfg", "format1/actuated.toml", "format2/fair.toml", "format2/knoll.toml", "format2/robots.toml"]) {
    const file = path.join("tests/world/data", name);
    seeds.push(joined(name, own(file.replace(/\.\w+$/, ".snapshot"))));
    seeds.push(joined(name, await execute([crossway, "run", path.join(root, file), "--duration", "12", "--save", "-"])));
  }
  return seeds;
}

function messages() {
  const documented = [...manual().matchAll(/(?:^|`)(\{"(?:type|command|ask|camera)".*?\})(?:$|`)/gm)].map(([, text]) => text);
  const [road, signal] = [{ kind: "road", id: "north" }, { kind: "signal", id: "centre" }];
  const points = [[30, 30], [60, 35], [50, 70]];
  const others = [
    { feed: "a", session: "b", messages: [{ type: "count", id: 1, seq: 2, time: "2026-03-18T08:00:00+01:00", movement: "EBT", count: 3, interval: 0 }] },
    { ask: "measures", id: 1, junction: 0, since: 0 },
    { ask: "junction", id: 1, junction: 0 },
    { ask: "names", id: 1, serials: [1] },
    ...["road", "footpath", "course", "building"].map((kind) => ({ op: "add", ref: { kind }, points })),
    { op: "add", ref: { kind: "terrain" }, brush: "raise", points, radius: 9, strength: 1 },
    { op: "set", ref: road, key: "speed_limit_kmh", value: 30 },
    { op: "move", ref: { kind: "junction", id: "centre" }, by: [3, 4] },
    { op: "batch", edits: [{ op: "turn", ref: { kind: "prop", id: "box" }, angle: 1 }, { op: "delete", ref: { kind: "course", id: "lap", part: 1 } }] },
    { op: "time", ref: signal, plan: 0, phase: 1, key: "green", value: 20 },
  ];
  return [...documented, ...others.map((message) => JSON.stringify(message))];
}

export const seedsOf = { scenario, sumo, osm, counts, utdf, log, heightmap, snapshot, messages };

// Whether ten times the input costs about ten times as much, and whether bad clients slow the engine.

/* global fetch, performance */

import { Buffer } from "node:buffer";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { URL } from "node:url";
import { parseArgs } from "node:util";

import { addressFrom, crossway, execute, figure, median, printTable, printVerdicts, root, runParts, scratch, wholeNumber } from "./common.mjs";

const { values } = parseArgs({ options: { only: { type: "string", default: "growth,clients" }, seconds: { type: "string", default: "8" } } });
const fourPhase = path.join(root, "examples", "four-phase.toml");
const lines = (count, line) => Array.from({ length: count }, (_, i) => `${line(i)}\n`).join("");
const stamp = (seconds) => new Date(Date.UTC(2026, 2, 18) + 1000 * seconds).toISOString().replace("T", " ").slice(0, -1);

function written(name, content) {
  fs.writeFileSync(path.join(scratch, name), content);
  return path.join(scratch, name);
}

const scenario = (text) => written("site.toml", `format = 1\n${text}`);
const roads = (count) => lines(count, (i) => `[[road]]\nid = "r${i}"\nfrom = [${300 * (i % 50)}, ${30 * Math.floor(i / 50)}]\nto = [${300 * (i % 50) + 200}, ${30 * Math.floor(i / 50)}]`);
const flows = (count) => lines(count, (i) => `[[flow]]\nid = "f${i}"\nfrom = "r${i}"\nper_hour = 900`);

/** Each takes a size, and gives the arguments of a run. Maps are in maps.mjs, and SUMO networks in scale.mjs. */
const inputs = {
  "TOML roads": [300, (count) => [scenario(roads(count) + flows(count))]],
  "TOML vehicles": [5000, (count) => [scenario(roads(1) + lines(count, (i) => `[[vehicle]]\nid = "v${i}"\nfrom = "r0"\ndepart = ${i}`))]],
  "SUMO trips": [
    20_000,
    (count) => {
      const network = path.join(root, "tests", "import", "data", "tee.net.xml");
      const [, edge] = /<edge id="([^:"]+)"/.exec(fs.readFileSync(network, "utf8"));
      written("a.rou.xml", `<routes>\n${lines(count, (i) => `<trip id="t${i}" depart="${i}" from="${edge}" to="${edge}"/>`)}</routes>`);
      return [written("a.sumocfg", `<configuration><net-file value="${network}"/><route-files value="a.rou.xml"/></configuration>`)];
    },
  ],
  "Rows of counts": [
    5000,
    (count) => {
      const rows = lines(count, (i) => `${Math.floor(i / 50) + 1},${stamp(900 * (i % 50)).slice(11, 16)},5,40,6,35`);
      return [fourPhase, "--counts", written("counts.csv", `INTID,TIME,NBL,NBT,SBL,SBT\n${rows}`), "--node", "1"];
    },
  ],
  "Logged events": [
    30_000,
    (count) => {
      const rows = lines(count, (i) => `${stamp(i / 4)},${i % 40 === 0 ? `${[1, 8, 10, 11][(i / 40) % 4]},2` : `${81 + (i % 2)},3`}`);
      return [fourPhase, "--signal-log", written("events.csv", `Timestamp,Event,Parameter\n${rows}`)];
    },
  ],
  "Heightmap samples": [
    1_000_000,
    (count) => {
      const side = Math.round(Math.sqrt(count));
      written("a.raw", Buffer.alloc(2 * side * side, 7));
      return [scenario(`terrain = { heightmap = "a.raw", size = ${side}, height = [0, 9] }`)];
    },
  ],
  "Roads in a snapshot": [
    300,
    async (count) => {
      const [site, state] = [scenario(roads(count) + flows(count)), path.join(scratch, "state")];
      await execute([crossway, "run", site, "--duration", "19", "--save", state]);
      return [site, "--restore", state];
    },
  ],
};

async function costOf(words) {
  const usage = path.join(scratch, "usage");
  const runs = [];
  for (let i = 0; i < 3; i++) {
    const started = performance.now();
    await execute(["time", "-f", "%M", "-o", usage, crossway, "run", ...words, "--duration", "20"]);
    runs.push([performance.now() - started, Number(fs.readFileSync(usage, "utf8")) / 1024]);
  }
  return [0, 1].map((column) => median(runs.map((run) => run[column])));
}

async function growth() {
  const rows = [];
  const verdicts = [];
  for (const [name, [size, make]] of Object.entries(inputs)) {
    const usual = await costOf(await make(size));
    const large = await costOf(await make(10 * size));
    rows.push([name, ...[size, ...usual, ...large].map((value) => figure(value))]);
    verdicts.push({ name, value: Math.max(large[0] / usual[0], large[1] / usual[1]), high: 13, digits: 1 });
  }
  printTable([["Input", "Usual size", "Ms", "MB", "Ms at 10 times", "MB at 10 times"], ...rows]);
  printVerdicts("Time or memory, whichever grows more", verdicts);
}

const UPGRADE = "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n";
const request = (route, headers = "") => `GET ${route} HTTP/1.1\r\nHost: localhost\r\n${headers}\r\n`;
const masked = (text) => Buffer.concat([Buffer.from([0x81, 0x80 + text.length, 0, 0, 0, 0]), Buffer.from(text)]);

/** Each is called every 10 ms, with a way to connect, the connections so far, and the round. */
const nuisances = {
  None: () => {},
  Stalled: (connect, sockets, round) => round < 40 && connect(round % 2 ? "GET / HT" : request("/live", UPGRADE)).pause(),
  Flooding: (connect, sockets, round) => {
    if (round < 4) connect(request("/live", UPGRADE)).resume();
    const burst = Buffer.concat(Array(50).fill(masked('{"ask":"junction","id":1,"junction":0}')));
    for (const socket of sockets) if (round > 10 && !socket.writableNeedDrain) socket.write(burst);
  },
  Vanishing: (connect, sockets, round) => {
    for (const socket of sockets.splice(0)) if (socket.readyState === "open") socket.resetAndDestroy();
    connect([request("/live", UPGRADE), request("/scenery.glb"), request("/api/v1/state")][round % 3]);
  },
};

async function paceBeside(nuisance) {
  const engine = spawn(crossway, ["view", fourPhase, "--no-open"], { stdio: ["ignore", "pipe", "inherit"] });
  const ended = once(engine, "close");
  const sockets = [];
  try {
    const address = await addressFrom(engine);
    const connect = (text) => {
      sockets.push(net.connect(Number(new URL(address).port), "127.0.0.1").on("error", () => {}));
      sockets.at(-1).write(text);
      return sockets.at(-1);
    };
    const clock = async () => [(await (await fetch(`${address}api/v1/state`)).json()).time_s, performance.now() / 1000];
    const before = await clock();
    for (let round = 0; performance.now() / 1000 < before[1] + wholeNumber(values, "seconds"); await sleep(10)) nuisance(connect, sockets, round++);
    const after = await clock();
    return (after[0] - before[0]) / (after[1] - before[1]);
  } finally {
    for (const socket of sockets) socket.destroy();
    engine.kill();
    await ended;
  }
}

async function clients() {
  const verdicts = [];
  // The engine's clock moves in steps of 0.1 s.
  const low = 1 - 0.2 / wholeNumber(values, "seconds");
  for (const [name, nuisance] of Object.entries(nuisances)) verdicts.push({ name, value: await paceBeside(nuisance), low, digits: 3 });
  printVerdicts("Simulated over wall time, beside clients", verdicts);
}

await runParts({ growth, clients }, values.only);

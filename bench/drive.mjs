// The share of one core that `view` takes in real time, with a player driving among the campus's traffic.
/* global AbortSignal, fetch, performance, WebSocket */

import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";

import { addressFrom, crossway, execute, printVerdicts, root, scratch } from "./common.mjs";
import { decodeFrame, Player } from "./player.mjs";

const { values } = parseArgs({ options: { seconds: { type: "string", default: "60" } } });
const seconds = Number(values.seconds);
if (!(seconds > 0)) throw new Error("--seconds takes a number above 0");

// The campus's own roads hold 200 vehicles only when they are all but locked, so its arms are made longer.
const changes = ["defaults.junction.arm_length=250", "flow.cars.per_hour=500", "flow.leaving.per_hour=400", "flow.riders.per_hour=400"];
const scenario = [path.join(root, "examples", "campus.toml"), ...changes.flatMap((change) => ["--set", change])];
const WARM_UP_S = 360;
/** Clockwise round the ring road, in its inner lane. */
const RING = [[-128, -88], [-128, 88], [128, 88], [128, -68], [119, -79], [108, -88]];

/** Of all its threads, in user and system mode. Linux counts in hundredths. */
function cpuSeconds(pid) {
  const stat = fs.readFileSync(`/proc/${pid}/stat`, "utf8");
  const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  return (Number(fields[11]) + Number(fields[12])) / 100;
}

async function drive(address, pid) {
  const site = await (await fetch(`${address}site.json`)).json();
  await (await fetch(`${address}scenery.glb`)).arrayBuffer();
  const socket = new WebSocket(`${address.replace("http", "ws")}live`);
  socket.binaryType = "arraybuffer";
  await once(socket, "open", { signal: AbortSignal.timeout(60_000) });
  const send = (command) => socket.send(JSON.stringify(command));

  const player = new Player(RING, send);
  const frames = [];
  let driver;
  socket.onmessage = ({ data }) => {
    if (typeof data === "string") {
      driver = JSON.parse(data).driver ?? driver;
      return;
    }
    socket.send("seen");
    const frame = decodeFrame(data, site);
    const car = frame.guests.find((guest) => guest.driver === driver);
    if (!car) return;
    player.drive(car, frame);
    frames.push({ time: frame.time, vehicles: frame.vehicles.length, walkers: frame.walkers, guests: frame.guests.length, car });
  };
  socket.send("watch");
  send({ command: "drive", near: [-128, -40] });

  // The first car makes the roads solid, which is done once.
  for (let waited = 0; frames.length === 0; waited++) {
    if (waited > 600) throw new Error("the engine gave the player no car");
    await sleep(100);
  }
  const [first, cpu, wall] = [frames.length - 1, cpuSeconds(pid), performance.now()];
  await sleep(seconds * 1000);
  const taken = { cpu: cpuSeconds(pid) - cpu, wall: (performance.now() - wall) / 1000, frames: frames.slice(first) };
  socket.onmessage = null;
  socket.close();
  return taken;
}

function report({ cpu, wall, frames }) {
  const least = (key) => frames.reduce((found, frame) => Math.min(found, frame[key]), Infinity);
  const metres = frames.slice(1).reduce((sum, frame, i) => sum + Math.abs(frame.car.speed) * (frame.time - frames[i].time), 0);
  printVerdicts("Driving on the campus", [
    { name: "Share of one core", value: cpu / wall, high: 0.25, digits: 3 },
    { name: "Seconds simulated in a second", value: (frames.at(-1).time - frames[0].time) / wall, low: 0.97, digits: 2 },
    { name: "Fewest vehicles on the road", value: least("vehicles"), low: 200 },
    { name: "Fewest walkers", value: least("walkers") },
    { name: "Most rigid-body cars", value: frames.reduce((most, frame) => Math.max(most, frame.guests), 0) },
    { name: "The player's mean speed, m/s", value: metres / wall, low: 0.5, digits: 1 },
    { name: "Frames a second", value: frames.length / wall },
  ]);
}

const snapshot = path.join(scratch, "warm.snapshot");
await execute([crossway, "run", ...scenario, "--duration", String(WARM_UP_S), "--save", snapshot]);
const engine = spawn(crossway, ["view", ...scenario, "--restore", snapshot, "--no-open"], { stdio: ["ignore", "pipe", "inherit"] });
const ended = once(engine, "close");
try {
  report(await drive(await addressFrom(engine), engine.pid));
} finally {
  engine.kill();
  await ended;
}

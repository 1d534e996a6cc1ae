// Whether a world holds real time while a feed pours in and viewers watch, over MQTT and over WebSocket.

/* global fetch, performance, WebSocket */

import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";

import { addressFrom, crossway, median, printVerdicts, root, scratch } from "./common.mjs";
import { connect } from "./mqtt.mjs";

const option = (value) => ({ type: "string", default: value });
const { values } = parseArgs({ options: { seconds: option("30"), rate: option("1000"), viewers: option("20") } });
const [seconds, rate, viewerCount] = [values.seconds, values.rate, values.viewers].map(Number);

/** Half are signal states, and the rest detector hits but for a count of one vehicle in every two thousand. */
function messageAt(seq) {
  const own = { feed: "bench", seq, time: Date.now() };
  if (seq % 2000 === 1) return { ...own, type: "count", movement: "NBT", count: 1, interval: 2 };
  if (seq % 2 === 1) return { ...own, type: "detector", phase: 1 + ((seq >> 1) % 8) };
  const time = seq / rate;
  const [first, second] = [[2, 6], [1, 5], [4, 8], [3, 7]][Math.floor(time / 15) % 4];
  const colour = ["green", "yellow", "red"][[10, 13.5, Infinity].findIndex((end) => time % 15 < end)];
  return { ...own, type: "signal", phases: { [first]: colour, [second]: colour } };
}

async function until(what, hasCome) {
  for (const limit = performance.now() + 20_000; !(await hasCome()); await sleep(20)) {
    if (performance.now() > limit) throw new Error(`${what} never came`);
  }
}

async function startBroker() {
  const probe = net.createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  const file = path.join(scratch, "mosquitto.conf");
  const lines = [`listener ${port} 127.0.0.1`, "allow_anonymous true", "log_dest none", "max_queued_messages 100000", "set_tcp_nodelay true"];
  fs.writeFileSync(file, `${lines.join("\n")}\n`);
  return { port, child: spawn(path.join(process.env.CONDA_PREFIX, "sbin", "mosquitto"), ["-c", file], { stdio: "inherit" }) };
}

async function open(address, route, onmessage) {
  const socket = Object.assign(new WebSocket(address.replace("http", "ws") + route), { binaryType: "arraybuffer", onmessage });
  await once(socket, "open");
  return socket;
}

/** Takes frames and notices as a browser does, and draws nothing. */
async function openViewer(address) {
  const viewer = { frames: 0 };
  viewer.socket = await open(address, "live", ({ data, target }) => {
    if (typeof data === "string") return;
    viewer.frames++;
    target.send("seen");
  });
  viewer.socket.send("watch");
  return viewer;
}

async function openSender(address, broker, hear) {
  if (broker) {
    const client = await connect(broker.port, "crossway/receipts/#", (text) => hear(JSON.parse(text)));
    return { send: (text) => client.publish("crossway/in/bench", text), close: client.close };
  }
  return open(address, "api/v1/stream", ({ data }) => hear(JSON.parse(data).data));
}

async function measure(address, broker) {
  const read = async (name) => (await fetch(`${address}api/v1/${name}`)).json();
  if (broker) await until("A connection to the broker", async () => (await read("feeds")).broker?.connected);
  const viewers = await Promise.all(Array.from({ length: viewerCount }, () => openViewer(address)));
  const sentAt = [];
  const waits = [];
  let answered = 0;
  const sender = await openSender(address, broker, ({ receipts = [] }) => {
    answered++;
    for (const { seq, outcome } of receipts) if (outcome === "accepted") waits.push(performance.now() - sentAt[seq]);
  });

  const total = seconds * rate;
  const before = await read("state");
  const started = performance.now();
  for (const viewer of viewers) viewer.frames = 0;
  for (; sentAt.length < total; await sleep(1)) {
    const due = Math.min(total, ((performance.now() - started) / 1000) * rate);
    while (sentAt.length < due) sender.send(JSON.stringify(messageAt(sentAt.push(performance.now()) - 1)));
  }
  await until("The last receipt", () => answered >= total);
  const after = await read("state");
  const wall = (performance.now() - started) / 1000;
  const { totals } = await read("feeds");
  for (const each of [sender, ...viewers.map((viewer) => viewer.socket)]) each.close();
  waits.sort((a, b) => a - b);
  return [
    { name: "Simulated over wall time", value: (after.time_s - before.time_s) / wall, low: 0.99, digits: 3 },
    { name: "Messages a second, to the last receipt", value: total / wall, low: 0.99 * rate },
    { name: "Messages without a receipt of acceptance", value: total - waits.length, high: 0 },
    { name: "Accepted, by the engine's count", value: totals.accepted, low: total, high: total },
    { name: "Ms to a receipt, median", value: median(waits), digits: 1 },
    { name: "Ms to a receipt, 99th percentile", value: waits[Math.floor(0.99 * waits.length)] ?? NaN, digits: 1 },
    // One for each step is ten.
    { name: "Frames a second, slowest viewer", value: Math.min(...viewers.map((viewer) => viewer.frames)) / wall, low: 9, digits: 1 },
  ];
}

for (const transport of ["MQTT", "WebSocket"]) {
  const broker = transport === "MQTT" ? await startBroker() : undefined;
  const flags = ["--no-open", "--record", path.join(scratch, "feed.jsonl"), ...(broker ? ["--mqtt", `127.0.0.1:${broker.port}`] : [])];
  const engine = spawn(crossway, ["view", path.join(root, "examples", "four-phase.toml"), ...flags], { stdio: ["ignore", "pipe", "inherit"] });
  const children = [engine, ...(broker ? [broker.child] : [])].map((child) => ({ child, ended: once(child, "close") }));
  try {
    printVerdicts(`${transport}, ${viewerCount} viewers`, await measure(await addressFrom(engine), broker));
  } finally {
    for (const { child, ended } of children) {
      child.kill();
      await ended;
    }
  }
}

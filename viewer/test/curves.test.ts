// The real program at a step of 1 s, played at 60 Hz, against the same journeys at a fine step.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { Line3, Vector3 } from "three";
import type { Body, Frame, Site } from "../src/engine.ts";
import { shortestTurn } from "../src/interpolate.ts";
import { forEachVehicle } from "../src/movers.ts";
import { Playback } from "../src/playback.ts";
import { decodeFrame } from "../src/protocol.ts";
import { Program, scratchFolder } from "./program.ts";

const arms = ["north", "east", "south", "west"];
const journeys = ["car", "bus"].flatMap((type) => [1, 2, 3].map((turn) => ({ type, turn })));

/** A car and a bus go left, straight on and right, each from another arm than the one before. */
function scenarioWith(control: string): string {
  const vehicles = journeys.map(
    ({ type, turn }, i) =>
      `{ id = "v${i}", type = "${type}", depart = ${5 + 3 * i}, from = "${arms[i % 4] ?? ""}", to = "${arms[(i + turn) % 4] ?? ""}" }`,
  );
  const file = join(scratchFolder(), "site.toml");
  writeFileSync(
    file,
    `format = 1
    junction = [{ id = "centre", control = "${control}", arms = ${JSON.stringify(arms)}, arm_length = 90 }]
    vehicle = [${vehicles.join()}]`,
  );
  return file;
}

/** Every frame of a run, taken step by step. */
async function record(file: string, step: number): Promise<{ site: Site; frames: Frame[] }> {
  await using program = new Program([file, "--no-open", "--step", String(step)]);
  const url = await program.url();
  const site = (await (await fetch(`${url}site.json`)).json()) as Site;
  const socket = new WebSocket(`${url.replace("http", "ws")}live`);
  socket.binaryType = "arraybuffer";
  const frames: Frame[] = [];
  await new Promise((resolve) => {
    socket.onclose = resolve;
    socket.onmessage = ({ data }: MessageEvent<ArrayBuffer | string>) => {
      if (typeof data === "string") return;
      socket.send("seen");
      const frame = decodeFrame(data, site);
      if (frame.time === frames.at(-1)?.time) return;
      frames.push(Object.assign(frame, { paused: false }));
      if (frame.arrived === journeys.length) socket.close();
      else socket.send(JSON.stringify({ command: "step" }));
    };
  });
  return { site, frames };
}

/** Each vehicle's poses, in the order of their departures. */
const tracksOf = (poses: Body[]) => [...Map.groupBy(poses, ({ serial }) => serial).values()];

/** The poses that are drawn at 60 Hz when each frame comes up to 40 ms late. */
function play({ site, frames }: { site: Site; frames: Frame[] }): Body[] {
  const [playback, poses] = [new Playback(), [] as Body[]];
  const arrival = (i: number) => i + 0.01 * ((i * 7) % 5);
  for (let now = 0, next = 0; now < frames.length - 1; now += 1 / 60) {
    for (const frame of frames.slice(next, next + 1)) if (arrival(next) <= now) playback.add(frame, arrival(next++));
    const moment = playback.momentAt(now);
    if (moment) forEachVehicle(moment, site.types, (body) => poses.push({ ...body }));
  }
  return poses;
}

const pointOf = ({ x, y }: Body) => new Vector3(x, y);

/** How far a pose is from the nearest place on a track, and how far it is turned from the heading there. */
function straying(pose: Body, track: Body[]): { metres: number; radians: number } {
  let nearest = { metres: Infinity, radians: 0 };
  const point = pointOf(pose);
  track.forEach((to, i) => {
    const from = track[i - 1];
    if (!from || Math.hypot(to.x - pose.x, to.y - pose.y) > 5) return;
    const line = new Line3(pointOf(from), pointOf(to));
    const share = line.distanceSq() > 0 ? line.closestPointToPointParameter(point, true) : 0;
    const metres = line.at(share, new Vector3()).distanceTo(point);
    const heading = from.heading + share * shortestTurn(from.heading, to.heading);
    if (metres < nearest.metres) nearest = { metres, radians: Math.abs(shortestTurn(heading, pose.heading)) };
  });
  return nearest;
}

/** The most that a move, or a turn, differs from the one in the picture before. */
function jerksOf(track: Body[]): { metres: number; radians: number } {
  const worst = { metres: 0, radians: 0 };
  track.forEach((c, i) => {
    const [a, b] = [track[i - 2], track[i - 1]];
    if (!a || !b) return;
    worst.metres = Math.max(worst.metres, Math.hypot(c.x - 2 * b.x + a.x, c.y - 2 * b.y + a.y));
    const change = shortestTurn(b.heading, c.heading) - shortestTurn(a.heading, b.heading);
    worst.radians = Math.max(worst.radians, Math.abs(change));
  });
  return worst;
}

const degrees = (radians: number) => (180 * radians) / Math.PI;

describe("with an engine step of 1 s", () => {
  for (const control of ["all_way_stop", "priority", "roundabout"]) {
    it(`vehicles stay on their curves, and move smoothly, through a junction of the kind ${control}`, async (test) => {
      const file = scenarioWith(control);
      const truths = tracksOf((await record(file, 0.1)).frames.flatMap(({ bodies }) => bodies));
      const tracks = tracksOf(play(await record(file, 1)));
      assert.deepEqual([truths.length, tracks.length], [journeys.length, journeys.length]);
      // Where a journey begins and ends depends on the step.
      const inTown = ({ x, y }: Body) => Math.hypot(x, y) < 60;
      const strays = tracks.flatMap((track, i) => track.filter(inTown).map((pose) => straying(pose, truths[i] ?? [])));
      const jerks = tracks.map(jerksOf);
      assert.ok(strays.length > 3000);
      for (const [what, all, metres, turn] of [
        ["from the curve", strays, 0.1, 2],
        ["from one picture's move to the next", jerks, 0.02, 0.2],
      ] as const) {
        const [far, turned] = [Math.max(...all.map((s) => s.metres)), degrees(Math.max(...all.map((s) => s.radians)))];
        const report = `${(100 * far).toFixed(1)} cm and ${turned.toFixed(2)}° ${what}`;
        test.diagnostic(report);
        assert.ok(far < metres && turned < turn, report);
      }
    });
  }
});

import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { Matrix4, MeshBasicMaterial, BoxGeometry, InstancedMesh, Color } from "three";
import type { Body, Frame } from "../src/engine.ts";
import { interpolate } from "../src/interpolate.ts";
import { Batch } from "../src/picture/batch.ts";
import { Playback } from "../src/playback.ts";

const parked: Body = { serial: 0, type: 0, x: 0, y: 0, z: 0, heading: 0, slope: 0, speed: 0, braking: false };
const counts = { demand: 1, finished: false, waiting: 0, arrived: 0, removed: 0, bodies: [], aspects: [] };
const frameAt = (time: number, speed = 1, paused = false): Frame => ({ ...counts, time, speed, paused });

describe("interpolation", () => {
  it("keeps a car that speeds up round a tight bend within 2 cm of its course, over a step of 1 s", () => {
    const [length, radius] = [4.5, 8];
    const truth = (time: number): Body => {
      // The heading passes through west, where it wraps round.
      const angle = 2.8 + (4 * time + time * time) / radius;
      const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
      const [x, y] = [radius * sin + 0.26 * length * cos, -radius * cos + 0.26 * length * sin];
      return { ...parked, x, y, heading: Math.atan2(sin, cos), speed: 4 + 2 * time };
    };
    const pose = { ...parked };
    for (let share = 0; share <= 1; share += 1 / 64) {
      interpolate(truth(0), truth(1), length, share, pose);
      const { x, y, heading } = truth(share);
      assert.ok(Math.hypot(pose.x - x, pose.y - y) < 0.02);
      assert.ok(Math.cos(pose.heading - heading) > 0.9999);
    }
  });

  it("never overshoots the place where a car stops", () => {
    const pose = { ...parked };
    for (let share = 0, reached = 0; share <= 1; share += 1 / 64, reached = pose.x) {
      interpolate({ ...parked, speed: 3 }, { ...parked, x: 0.2 }, 4.5, share, pose);
      assert.ok(pose.x >= reached && pose.x <= 0.2);
    }
  });
});

describe("playback", () => {
  for (const step of [0.02, 0.1, 1]) {
    it(`flows steadily at 60 Hz when frames come ${step} s apart and up to 15 ms late`, () => {
      const playback = new Playback();
      const arrival = (tick: number) => tick * step + 0.005 * ((tick * 7) % 4);
      for (let now = 0, tick = 0, shown = 0; now < 20; now += 1 / 60) {
        for (; arrival(tick) <= now; tick++) playback.add(frameAt(tick * step), arrival(tick));
        const time = playback.momentAt(now)?.time ?? NaN;
        if (now > 5) assert.ok(Math.abs(60 * (time - shown) - 1) < 0.15, `${shown} to ${time}`);
        shown = time;
      }
    });
  }

  it("comes to rest on the frame at which the engine paused", () => {
    const playback = new Playback();
    playback.add(frameAt(0), 0);
    playback.add(frameAt(1), 1);
    playback.add(frameAt(1, 1, true), 1.1);
    assert.equal(playback.momentAt(1.5)?.time, 1);
    assert.ok(playback.isStill(1.5));
  });
});

describe("a batch", () => {
  it("keeps every copy when it has to grow", () => {
    const batch = new Batch(new BoxGeometry(), new MeshBasicMaterial());
    for (let i = 0; i < 1000; i++) batch.push(new Matrix4().makeTranslation(i, 0, 0), new Color(i, 0, 0));
    batch.flush();
    const [mesh, ...others] = batch.children;
    assert.ok(mesh instanceof InstancedMesh && others.length === 0);
    assert.equal(mesh.count, 1000);
    for (let i = 0; i < 1000; i++)
      assert.deepEqual([mesh.instanceMatrix.array[16 * i + 12], mesh.instanceColor?.getX(i)], [i, i]);
  });
});

import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { Gamepads, type Pad } from "../src/drive/gamepads.ts";
import { Helm } from "../src/drive/helm.ts";
import { idle, type Input, isIdle, type Order } from "../src/drive/input.ts";
import type { Frame } from "../src/engine.ts";
import { Playback } from "../src/playback.ts";

/** A helm, and a way to hold some input for a while that gives what was sent meanwhile. */
function helmed() {
  const sent: { command: string; steer?: number; throttle?: number; brake?: number }[] = [];
  const helm = new Helm((command) => sent.push(command));
  let readings = 0;
  const hold = (input: Partial<Input>, seconds: number, speed = 0) => {
    for (let i = 0; i < 32 * seconds; i++) helm.update({ ...idle, ...input }, speed, readings++ / 32);
    return sent.splice(0);
  };
  return { helm, hold };
}

const padWith = (stick: number, values: Record<number, number> = {}): Pad => ({
  axes: [stick],
  buttons: Array.from({ length: 16 }, (_, i) => ({ value: values[i] ?? 0, pressed: (values[i] ?? 0) > 0.5 })),
});

describe("the helm", () => {
  it("is silent at rest, and repeats a held throttle four times a second", () => {
    const { hold } = helmed();
    const throttles = (input: Partial<Input>) => hold(input, 1).map(({ throttle }) => throttle);
    assert.deepEqual([{}, { go: 1 }, { back: 1 }, {}].map(throttles), [[], [1, 1, 1, 1], [-1, -1, -1, -1], [0]]);
    assert.equal(hold({ go: 1, back: 1 }, 1)[0]?.brake, 1);
  });

  it("turns the wheel bit by bit, less far at speed, and lets it come back", () => {
    const { hold } = helmed();
    const steers = hold({ steer: 1 }, 1).map(({ steer = NaN }) => steer);
    assert.ok(steers.every((steer, i) => steer > 0 && steer - (steers[i - 1] ?? 0) < 0.12));
    assert.equal(steers.at(-1), 1);
    const atSpeed = hold({ steer: -1 }, 1, 25).at(-1)?.steer ?? NaN;
    assert.ok(atSpeed < -0.1 && atSpeed > -0.2);
    assert.equal(hold({}, 0.25).at(-1)?.steer, 0);
  });

  it("leaves the autopilot alone until the controls have been let go and touched again", () => {
    const { helm, hold } = helmed();
    hold({ go: 1, steer: 1 }, 1);
    helm.handOver();
    assert.deepEqual([...hold({ go: 1, steer: 1 }, 1), ...hold({}, 1)], [{ command: "autopilot" }]);
    helm.release();
    assert.deepEqual(hold({}, 1), []);
    assert.equal(hold({ steer: -1 }, 0.1)[0]?.command, "steer");
  });
});

describe("a gamepad", () => {
  it("has dead zones, and reaches full lock", () => {
    const pads = new Gamepads(() => undefined);
    assert.ok(isIdle(pads.read([padWith(0.1, { 6: 0.03, 7: 0.04 })])));
    assert.deepEqual(pads.read([padWith(0), padWith(1, { 0: 1, 7: 1 })]), {
      steer: -1,
      go: 1,
      back: 0,
      handbrake: true,
    });
    const { steer } = pads.read([padWith(-0.5)]);
    assert.ok(steer > 0.1 && steer < 0.5);
  });

  it("gives an order once for each press, and none for a button that was down already", () => {
    const orders: Order[] = [];
    const pads = new Gamepads((order) => orders.push(order));
    for (const reset of [1, 1, 0, 1, 1, 0]) pads.read([padWith(0, { 3: reset })]);
    assert.deepEqual(orders, ["reset"]);
  });
});

describe("a driver's picture", () => {
  it("trails frames that come 30 times a second by less than 60 ms, and never stands still", () => {
    const playback = Object.assign(new Playback(), { isHurried: true });
    const controls = { speed: 1, demand: 1, paused: false, finished: false, waiting: 0, arrived: 0, removed: 0 };
    const frame: Frame = { time: 0, ...controls, bodies: [], aspects: [] };
    for (let picture = 0, shown = 0; picture < 300; picture++) {
      const now = picture / 60;
      if (picture % 2 === 0) playback.add({ ...frame, time: now }, now);
      const time = playback.momentAt(now)?.time ?? NaN;
      if (now > 1) assert.ok(now - time < 0.06 && time > shown, `${time} at ${now}`);
      shown = time;
    }
  });
});

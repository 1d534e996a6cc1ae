import assert from "node:assert/strict";
import { describe, it, type TestContext } from "node:test";
import { FrameTimer, Governor } from "../src/picture/quality.ts";
import { type Quality, ViewState } from "../src/view-state.ts";

const frames = (count: number, seconds: number) => new Array<number>(count).fill(seconds);

function qualityAfter(times: number[], governor = new Governor(), start: Quality = "high"): Quality {
  return times.reduce((quality, seconds) => governor.judge(quality, seconds), start);
}

describe("the governor", () => {
  it("leaves alone a machine that holds 60 or 30 frames a second", () => {
    assert.equal(qualityAfter(frames(5000, 1 / 60)), "high");
    assert.equal(qualityAfter(frames(5000, 1 / 30)), "high");
  });

  it("steps down once for each 2 s of slow frames, as far as low", () => {
    const after = (count: number) => qualityAfter(frames(count, 1 / 16));
    assert.deepEqual([31, 32, 63, 64, 500].map(after), ["high", "medium", "medium", "low", "low"]);
  });

  it("steps down on a machine that takes seconds for a frame", () => {
    assert.equal(qualityAfter(frames(7, 3)), "medium");
  });

  it("forgives hitches, however long", () => {
    assert.equal(qualityAfter([8, 3, 1, ...frames(300, 1 / 60), 60, ...frames(300, 1 / 60)]), "high");
    assert.equal(qualityAfter(frames(900, 1 / 60).map((usual, i) => (i % 10 === 0 ? 0.5 : usual))), "high");
  });

  it("never steps up, and starts afresh when the quality is changed for it", () => {
    const governor = new Governor();
    assert.equal(qualityAfter(frames(1000, 0.002), governor, "low"), "low");
    assert.equal(qualityAfter(frames(31, 1 / 16), governor, "medium"), "medium");
    assert.equal(qualityAfter(frames(31, 1 / 16), governor, "high"), "high");
  });
});

describe("the frame timer", () => {
  /** Draws 20 pictures by a made-up clock, each taking `drawing` ms and followed by a rest. */
  function qualityOf(test: TestContext, { drawing = 16, resting = 0, hides = false, query = "" }): Quality {
    const [page, state] = [new EventTarget(), new ViewState(new URLSearchParams(query))];
    const timer = new FrameTimer(page);
    const waiting: FrameRequestCallback[] = [];
    let now = 0;
    test.mock.method(performance, "now", () => now);
    globalThis.requestAnimationFrame = (callback) => waiting.push(callback);
    for (let i = 0; i < 20; i++) {
      timer.time(state);
      now += drawing;
      if (hides) page.dispatchEvent(new Event("visibilitychange"));
      waiting.pop()?.(now);
      now += resting;
    }
    return state.quality.value;
  }

  it("lowers the view's quality when pictures are slow", (test) => {
    assert.equal(qualityOf(test, { drawing: 500 }), "low");
  });

  it("does not count the rests between pictures", (test) => {
    assert.equal(qualityOf(test, { resting: 500 }), "high");
  });

  it("does not count a picture during which the tab was hidden", (test) => {
    assert.equal(qualityOf(test, { drawing: 500, hides: true }), "high");
  });

  it("keeps a quality that the address names", (test) => {
    assert.equal(qualityOf(test, { drawing: 500, query: "quality=high" }), "high");
  });
});

import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { setImmediate as turn } from "node:timers/promises";
import type { Aspect, Body, Frame, Site } from "../src/engine.ts";
import { crossingsHeard, enginesHeard, mostHeard } from "../src/ui/soundscape.ts";
import { throttle } from "../src/ui/throttle.ts";
import { aspectsOf, stretchesOf } from "../src/ui/timing-diagram.ts";

describe("a throttle", () => {
  it("works at once, then once more for any number of calls, and then not at all", async ({ mock }) => {
    mock.timers.enable({ apis: ["setTimeout"] });
    let done = 0;
    const request = throttle(100, () => {
      done++;
    });
    const counts = [];
    for (let i = 0; i < 50; i++) request();
    for (let i = 0; i < 3; i++) {
      await turn();
      counts.push(done);
      mock.timers.tick(100);
    }
    assert.deepEqual(counts, [1, 2, 2]);
  });
});

describe("a timing diagram's band", () => {
  const past: [number, Aspect][] = [
    [0, "red"],
    [20, "green"],
    [90, "yellow"],
  ];

  it("is cut to its window", () => {
    assert.deepEqual(stretchesOf({ past, coming: [[93, "red"]] }, 91, -30, 30), [
      { start: -30, end: -1, aspect: "green" },
      { start: -1, end: 2, aspect: "yellow" },
      { start: 2, end: 30, aspect: "red" },
    ]);
  });

  it("has each of its aspects in the key, once, and no other", () => {
    assert.deepEqual(
      aspectsOf([
        { past, coming: [[93, "red"]] },
        { past: [], coming: [[95, "advance"]] },
      ]),
      ["green", "advance", "yellow", "red"],
    );
  });

  it("keeps its aspect to the end if no change is foreseen", () => {
    assert.deepEqual(stretchesOf({ past, coming: [] }, 200, -30, 30), [{ start: -30, end: 30, aspect: "yellow" }]);
  });
});

describe("what is heard", () => {
  const size = { length: 4, width: 2, height: 1.5 };
  const site = { types: (["car", "bike"] as const).map((kind) => ({ kind, ...size })) } as Site;
  const facingEast = { x: 0, y: 0, z: 0, heading: 0 };
  const frameOf = (...bodies: Partial<Body>[]) => {
    const usual = { type: 0, x: 0, y: 0, z: 0, heading: 0, slope: 0, speed: 0, braking: false };
    return { time: 0, bodies: bodies.map((body, serial) => ({ ...usual, serial, ...body })) } as Frame;
  };

  it("is the nearest engines, each on its own side, and no bicycle", () => {
    const frame = frameOf({ y: 40 }, { y: -10 }, { x: 2, type: 1 }, { x: 900 });
    const [near, far, ...others] = enginesHeard(site, frame, facingEast);
    assert.deepEqual([near?.pan, far?.pan, others], [1, -1, []]);
    assert.ok(near && far && near.loudness > 1.5 * far.loudness);
    const crowd = frameOf(...Array.from({ length: 30 }, (_, i) => ({ y: -39 + i })));
    const heard = enginesHeard(site, crowd, facingEast);
    assert.deepEqual([heard.length, heard[0]], [mostHeard.engines, near]);
  });

  it("rises in pitch with speed", () => {
    const [idle = 0, fast = 0] = [0, 12].map((speed) => enginesHeard(site, frameOf({ speed }), facingEast)[0]?.pitch);
    assert.equal(fast, 2 * idle);
  });

  it("beeps quickly at a green crossing, slowly at a red one, and not at a dark one", () => {
    const beepsAt = (aspect: Aspect) =>
      crossingsHeard([{ signal: 0, group: 0, position: [5, 0, 2] }], { ...frameOf(), aspects: [[aspect]] }, facingEast);
    assert.deepEqual([beepsAt("green")[0]?.beeps, beepsAt("red")[0]?.beeps, beepsAt("dark")], [7, 1, []]);
  });
});

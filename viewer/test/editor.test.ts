import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { PerspectiveCamera } from "three";
import { Lens } from "../src/edit/canvas/lens.ts";
import { inBox, pick, placeUnder } from "../src/edit/canvas/picking.ts";
import { apart, bearing, plus } from "../src/edit/canvas/plane.ts";
import { type Aim, gridAt, snap } from "../src/edit/canvas/snapping.ts";
import type { Handle, Line, Outline, Pair, Ref } from "../src/edit/messages.ts";
import { copies, deletions, moves } from "../src/edit/tools/edits.ts";
import { Ghost } from "../src/edit/tools/ghost.ts";
import type { Triple } from "../src/engine.ts";
import { flatten } from "../src/picture/stance.ts";

function lensAt(eye: Triple, heightAt: Lens["heightAt"] = () => 0, isFlat = false): Lens {
  const camera = new PerspectiveCamera(38, 1.25, 2, 3000);
  camera.position.set(...eye);
  if (!isFlat) camera.up.set(0, 0, 1);
  camera.lookAt(0, 0, 0);
  camera.updateMatrixWorld();
  if (isFlat) flatten(camera, eye[2], 100);
  return new Lens(camera, [1000, 800], heightAt);
}

const fromAbove = (height = 200) => lensAt([0, 0, height], () => 0, true);
const [above, aslant] = [fromAbove(), lensAt([20, -150, 90])];
const pixelOf = (lens: Lens, point: Triple, by: Pair = [0, 0]) => plus(lens.project(point) ?? assert.fail(), by);

const ref = (kind: string, id: string, part?: number): Ref => ({ kind, id, ...(part !== undefined && { part }) });
const junction = (id: string, x: number): Handle => ({ ref: ref("junction", id), role: "junction", at: [x, 0, 0] });
const road = (id: string, ...xs: number[]): Line => ({
  ref: ref("road", id),
  role: "road",
  width: 7,
  points: xs.map((x) => [x, 0, 0]),
});
const shed: Handle = { ref: ref("prop", "shed"), role: "prop", at: [0, 30, 0], size: [30, 6], angle: Math.PI / 2 };
const outline: Outline = {
  handles: [
    ...[junction("west", -60), junction("middle", 0), junction("east", 60), shed],
    { ref: ref("road", "a", 0), role: "bend", at: [-30, 0, 0] },
  ],
  lines: [road("a", -60, -45, -30, -15, 0), road("b", 0, 30, 60)],
};

describe("picking in the editor", () => {
  it("finds the ground that a pixel shows, on a hill and from either camera", () => {
    const hill = (x: number, y: number) => 20 * Math.exp(-(x * x + y * y) / 900);
    for (const lens of [lensAt([20, -150, 90], hill), lensAt([0, 0, 200], hill, true)]) {
      for (const place of [
        [0, 0],
        [-15, -20],
        [50, 10],
      ] as const) {
        const found = lens.groundUnder(pixelOf(lens, lens.onGround(place)));
        assert.ok(found && apart(found, place) < 0.01 && Math.abs(found[2] - hill(...(place as Pair))) < 0.01);
      }
    }
  });

  it("finds the hill and not what it hides, and nothing in the sky", () => {
    const lens = lensAt([0, -100, 10], (_, y) => (Math.abs(y + 50) < 5 ? 8 : 0));
    assert.ok(Math.abs((lens.groundUnder(pixelOf(lens, [0, 0, 0]))?.[1] ?? 0) + 55) < 0.01);
    assert.equal(lens.groundUnder([500, 0]), undefined);
    assert.equal(lens.project([0, -200, 0]), undefined);
  });

  it("finds a bridge and not the ground behind it", () => {
    const bridge: Line = {
      ...road("b"),
      points: [
        [-50, 0, 8],
        [50, 0, 8],
      ],
    };
    const found = placeUnder({ handles: [], lines: [bridge] }, aslant, pixelOf(aslant, [10, 1, 8]));
    assert.ok(found && apart(found, [10, 1]) < 0.01 && found[2] === 8);
  });

  it("takes a handle before its line, within the same pixels at any distance", () => {
    for (const lens of [above, aslant, fromAbove(600)]) {
      assert.deepEqual(pick(outline, lens, pixelOf(lens, [60, 0, 0], [-9, 0]))?.ref, ref("junction", "east"));
      assert.deepEqual(pick(outline, lens, pixelOf(lens, [60, 0, 0], [-14, 0]))?.ref, ref("road", "b"));
    }
  });

  it("takes a line within its width, at the point that is seen there", () => {
    const near = fromAbove(100);
    assert.equal(pick(outline, near, pixelOf(near, [20, 3.3, 0]))?.ref.id, "b");
    assert.equal(pick(outline, near, pixelOf(near, [20, 3.7, 0])), undefined);
    const along = lensAt([-90, -5, 15]);
    assert.ok(apart(pick(outline, along, pixelOf(along, [-52, 0, 0]))?.at ?? [0, 0], [-52, 0]) < 0.01);
  });

  it("takes a thing anywhere in its turned footprint", () => {
    assert.equal(pick(outline, above, pixelOf(above, [2, 43, 0]))?.handle, shed);
    assert.equal(pick(outline, above, pixelOf(above, [13, 32, 0])), undefined);
  });

  it("takes the points in a box, and only the lines that are wholly in it", () => {
    const boxed = inBox(outline, above, pixelOf(above, [70, 10, 0]), pixelOf(above, [-40, -10, 0]));
    assert.deepEqual(boxed, [
      ref("junction", "middle"),
      ref("junction", "east"),
      ref("road", "a", 0),
      ref("road", "b"),
    ]);
  });
});

describe("snapping in the editor", () => {
  const aim = (x: number, y: number, more: Partial<Aim> = {}) =>
    snap({ at: [x, y, 0], targets: outline, hasGrid: false, isStepped: false, isFree: false, ...more }, above);

  it("goes to a handle before a line, and to a line before the grid", () => {
    assert.deepEqual(aim(59, 1, { hasGrid: true }).at, [60, 0, 0]);
    const { at, line } = aim(21.3, 1, { hasGrid: true });
    assert.ok(line?.ref.id === "b" && apart(at, [21.3, 0]) < 1e-6);
    assert.deepEqual(aim(21.3, -18.6, { hasGrid: true }).at, [20, -20, 0]);
    assert.deepEqual(aim(21.3, -18.6).at, [21.3, -18.6, 0]);
  });

  it("has a coarser grid and a longer reach from afar", () => {
    assert.deepEqual(
      [30, 200, 2000].map((height) => gridAt(fromAbove(height), [0, 0, 0])),
      [0.5, 5, 50],
    );
    assert.ok(Math.abs(aim(0, -40).reach - 11 * above.metresAt([0, 0, 0])) < 0.01);
  });

  it("holds steps of 15° with Shift, and whole lengths on the grid", () => {
    const from: Triple = [1, -50, 0];
    const { at } = aim(35, -28, { from, isStepped: true, hasGrid: true });
    assert.ok(Math.abs(bearing(from, at) - Math.PI / 6) < 1e-9 && Math.abs(apart(from, at) - 40) < 1e-9);
  });

  it("does nothing with Alt, and tells the engine so", () => {
    assert.deepEqual(aim(59, 1, { isFree: true, hasGrid: true }), { at: [59, 1, 0], reach: 0 });
  });
});

describe("edits of a selection", () => {
  it("move a junction that two roads share only once", () => {
    const edits = moves(outline, [ref("road", "a"), ref("road", "b"), ref("junction", "middle")], [0, 5], 3);
    assert.deepEqual(
      edits.map(({ to }) => to),
      [
        [-60, 5],
        [0, 5],
        [60, 5],
        [-30, 5],
      ],
    );
    assert.ok(edits.every(({ reach }) => reach === 0));
    assert.deepEqual(moves(outline, [ref("road", "b")], [0, 5], 3), [
      { op: "move", ref: ref("road", "b"), reach: 3, by: [0, 5] },
    ]);
  });

  it("delete a whole thing in place of its points", () => {
    const edits = deletions([ref("footpath", "p", 1), ref("road", "a", 0), ref("road", "a")]);
    assert.deepEqual(
      edits.map((edit) => edit.ref),
      [ref("footpath", "p", 1), ref("road", "a")],
    );
  });

  it("copy each thing once", () => {
    const edits = copies(
      [ref("footpath", "p", 0), ref("footpath", "p", 1), ref("road", "a"), ref("junction", "j")],
      [1, 2],
    );
    assert.deepEqual(
      edits.map((edit) => edit.ref),
      [ref("footpath", "p"), ref("road", "a")],
    );
  });

  it("show the lines of a dragged point bending as far as their next points", () => {
    const { lines } = new Ghost(outline, [ref("junction", "middle")]);
    assert.deepEqual(
      lines.map(({ pulls }) => pulls),
      [
        [0, 0, 0, 0.5, 1],
        [1, 0.5, 0],
      ],
    );
  });
});

import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { Color, type Group, InstancedMesh, Matrix4, Vector3 } from "three";
import type { Aspect, Frame } from "../src/engine.ts";
import { lampColours } from "../src/picture/lamps.ts";
import type { SignalHead } from "../src/picture/scenery.ts";
import { Signals } from "../src/picture/signals.ts";

const controls = { time: 0, speed: 1, demand: 1, paused: false, finished: false };
const empty: Frame = { ...controls, waiting: 0, arrived: 0, removed: 0, bodies: [], aspects: [] };
const still = (frame: Frame) => ({ from: frame, to: frame, share: 1, time: frame.time });

/** Every copy that a layer draws. */
function copiesIn(layer: Group) {
  return layer.children.flatMap(({ name, children: [mesh] }) => {
    assert.ok(mesh instanceof InstancedMesh);
    return Array.from({ length: mesh.count }, (_, i) => {
      const [matrix, colour] = [new Matrix4(), new Color()];
      mesh.getMatrixAt(i, matrix);
      mesh.getColorAt(i, colour);
      return { name, position: new Vector3().setFromMatrixPosition(matrix), colour: colour.getHex() };
    });
  });
}

describe("signal heads", () => {
  const head: SignalHead = {
    ...{ signal: 0, group: 0, position: [0, 0, 5], heading: 0, bar: [0, 0, 0], barWidth: 3.5, pitch: 0.6 },
    ...{ symbol: "left", permittedSymbol: "round", hasSign: true, countsDown: true },
  };

  /** The lit shapes, from left to right as one who faces the head sees them. */
  function lit(signals: Signals, aspect: Aspect, time = 0, countdown = 0): string[] {
    signals.show(still({ ...empty, time, aspects: [[aspect]], countdowns: [[countdown]] }), new Vector3(20, 0, 2));
    return copiesIn(signals)
      .sort((a, b) => a.position.y - b.position.y)
      .flatMap(({ name, colour }) =>
        Object.entries(lampColours).flatMap(([lamp, value]) => (name && value === colour ? [`${lamp} ${name}`] : [])),
      );
  }

  it("show drivers each aspect", () => {
    const signals = new Signals([head]);
    assert.deepEqual(lit(signals, "green"), ["green left"]);
    assert.deepEqual(lit(signals, "permitted"), ["green round"]);
    assert.deepEqual(lit(signals, "stopThenGo"), ["red left"]);
    assert.deepEqual(lit(signals, "advance"), ["red left", "moveUp moveUp"]);
    assert.deepEqual([lit(signals, "flashing", 7.2), lit(signals, "flashing", 7.7)], [["yellow left"], []]);
    assert.deepEqual(lit(signals, "dark"), []);
  });

  it("show walkers each aspect", () => {
    const signals = new Signals([], [head]);
    assert.deepEqual(lit(signals, "green"), ["walk walking"]);
    assert.deepEqual([lit(signals, "yellow", 7.2), lit(signals, "yellow", 7.7)], [["stand standing"], []]);
    assert.deepEqual(lit(signals, "red", 7.7), ["stand standing"]);
    assert.deepEqual(lit(signals, "dark"), []);
  });

  it("repeat only the lit lamp from the air, and not on a head that has no bar", () => {
    const fromBehind = (barWidth: number) => {
      const signals = new Signals([{ ...head, barWidth }]);
      signals.show(still({ ...empty, aspects: [["green"]] }), new Vector3(-60, 0, 60));
      return copiesIn(signals).flatMap(({ name, colour }) => (colour === lampColours.green ? [name || "bar"] : []));
    };
    assert.deepEqual([fromBehind(3.5), fromBehind(0)], [["left", "bar"], []]);
  });

  it("count down in the colour of the lamp, even while that is flashing", () => {
    assert.deepEqual(lit(new Signals([head]), "red", 0, 42), ["red 4", "red left", "red 2"]);
    assert.deepEqual(lit(new Signals([], [head]), "yellow", 0.7, 105), ["stand 1", "stand 0", "stand 5"]);
  });
});

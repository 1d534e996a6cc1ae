import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { BoxGeometry, Group, Mesh, MeshStandardMaterial, Vector3 } from "three";
import type { Triple } from "../src/engine.ts";
import { Declutter } from "../src/picture/overlays/declutter.ts";
import { firstNumbered, inks } from "../src/picture/overlays/inks.ts";
import { pathAhead } from "../src/picture/overlays/marker.ts";
import { SeeThrough } from "../src/picture/overlays/see-through.ts";
import { root } from "./program.ts";

describe("overlays", () => {
  it("numbers its inks as the engine does", () => {
    const header = readFileSync(join(root, "src/serve/overlays/drawing.hpp"), "utf8");
    const [, list = "", first] = /enum class Ink[^{]*\{([^}]*)\}[^=]*FirstNumbered = (\d+)/.exec(header) ?? [];
    const names = list.toLowerCase().match(/\w+/g) ?? [];
    assert.deepEqual(
      Object.keys(inks)
        .slice(0, names.length)
        .map((ink) => ink.toLowerCase()),
      names,
    );
    assert.equal(Number(first), firstNumbered);
    assert.ok(Object.keys(inks).length <= firstNumbered);
  });

  it("keeps a few of 10,000 labels, the best first, and none on another", () => {
    const declutter = new Declutter();
    for (let key = 0; key < 10_000; key++) declutter.offer(key, (key * 37) % 1901, (key * 101) % 1069, 10_000 - key);
    const spots = declutter.choose(100, 20, () => 90);
    assert.deepEqual([spots.length, spots[0]?.key], [100, 9999]);
    for (const a of spots)
      assert.ok(spots.every((b) => a === b || Math.abs(a.x - b.x) >= 90 || Math.abs(a.y - b.y) >= 20));
    assert.deepEqual(
      declutter.choose(100, 20, () => 90),
      [],
    );
  });

  it("starts a way ahead from its owner, whether the report is early or late", () => {
    const path = [0, 10, 20].map((x): Triple => [x, 0, 0]);
    const from = (x: number) => pathAhead(path, new Vector3(x, 0.1, 0)).map((point) => point.x);
    assert.deepEqual([from(-3), from(4), from(12)], [[0, 10, 20], [10, 20], [20]]);
  });

  it("sees through meshes that come later, and undoes all of it", () => {
    const mesh = (settings = {}) => new Mesh(new BoxGeometry(), new MeshStandardMaterial(settings));
    const [body, wheel, glass, late] = [mesh(), mesh(), mesh({ transparent: true, opacity: 0.6 }), mesh()];
    const looks = () => [body, wheel, glass, late].map(({ material }) => material.toJSON());
    const [before, scene, seeThrough] = [looks(), new Group().add(body, wheel, glass), new SeeThrough()];
    wheel.userData.staysSolid = true;
    seeThrough.apply("xray", [scene]);
    seeThrough.apply("xray", [scene.add(late)]);
    assert.deepEqual(
      [body, wheel, glass, late].map(({ material }) => material.opacity),
      [0.36, 1, 0.6, 0.36],
    );
    seeThrough.apply("wireframe", [scene]);
    assert.ok([body, wheel, late].every(({ material }) => material.wireframe && !material.transparent));
    seeThrough.apply("solid", [scene]);
    assert.deepEqual(looks(), before);
  });
});

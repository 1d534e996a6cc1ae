import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { type Color, DirectionalLight, PerspectiveCamera, Vector3 } from "three";
import type { Triple } from "../src/engine.ts";
import { hourOf, towardsMoon } from "../src/picture/light/hours.ts";
import { castOver, groundInView } from "../src/picture/light/shadows.ts";
import { lightOfFaces } from "../src/picture/light/skybox.ts";

const sunAt = (height: number): Triple => [-Math.sqrt(1 - height ** 2), 0, height];
const gap = (a: Color, b: Color) => Math.hypot(a.r - b.r, a.g - b.g, a.b - b.b);

describe("the light of the hours", () => {
  it("is warm from a low sun, and blue from the moon", () => {
    const [noon, evening, night] = [hourOf(sunAt(0.9)), hourOf(sunAt(0.08)), hourOf(sunAt(-0.5))];
    assert.ok(evening.direct.r / evening.direct.b > 2 * (noon.direct.r / noon.direct.b));
    assert.ok(night.direct.b > 2 * night.direct.r);
    assert.deepEqual([noon.darkness, night.darkness], [0, 1]);
    assert.deepEqual([noon.source.toArray(), night.source], [sunAt(0.9), towardsMoon]);
  });

  it("changes without a jump, and casts no shadows as the moon takes over", () => {
    for (let height = -0.999; height < 0.998; height += 0.001) {
      const [now, next] = [hourOf(sunAt(height)), hourOf(sunAt(height + 0.001))];
      for (const part of ["zenith", "horizon", "glow", "cloud", "direct", "above", "below"] as const) {
        assert.ok(gap(now[part], next[part]) < 0.06, `${part} at ${height}`);
      }
    }
    assert.equal(hourOf(sunAt(0)).direct.getHex(), 0);
  });
});

describe("a skybox's light", () => {
  const face = (isWhite: (column: number, row: number) => boolean) =>
    Array.from({ length: 4 * 8 * 8 }, (_, i) => (isWhite((i >> 2) % 8, i >> 5) ? 255 : 0));
  const lightFrom = (index: number, pixels: number[]) =>
    lightOfFaces([0, 1, 2, 3, 4, 5].map((i) => (i === index ? pixels : face(() => false)))).map(({ r }) => r);
  const [east, west, up, down, north, south] = [0, 1, 2, 3, 4, 5];

  it("shares a face's light by the form factors of a cube", () => {
    const white = face(() => true);
    assert.deepEqual(
      lightFrom(up, white).map((share) => share.toFixed(2)),
      ["0.11", "0.11", "0.55", "0.00", "0.11", "0.11"],
    );
  });

  it("knows what lies to the left of each face and above it", () => {
    const corner = face((column, row) => column < 4 && row < 4);
    const neighbours = [
      [east, north, up],
      [west, south, up],
      [up, west, south],
      [down, west, north],
      [north, west, up],
      [south, east, up],
    ];
    for (const sides of neighbours) {
      const lit = lightFrom(sides[0] ?? 0, corner).flatMap((share, side) => (share > 0 ? [side] : []));
      assert.deepEqual(lit, sides.toSorted());
    }
  });
});

describe("the shadow map", () => {
  /** Gives the texel on which a point falls, and its depth from 0 to 1. */
  function mapFor(eye: Triple, target: Triple, sun: Triple) {
    const camera = new PerspectiveCamera(45, 16 / 9);
    camera.up.set(0, 0, 1);
    camera.position.set(...eye);
    camera.lookAt(...target);
    const light = new DirectionalLight();
    light.shadow.mapSize.setScalar(2048);
    castOver(light, new Vector3(...sun), groundInView(camera, target[2], { centre: new Vector3(), reach: 0 }));
    for (const part of [light, light.target]) part.updateMatrixWorld();
    light.shadow.updateMatrices(light);
    return (...point: Triple) =>
      new Vector3(...point).applyMatrix4(light.shadow.matrix).multiply({ x: 2048, y: 2048, z: 1 });
  }
  const holds = ({ x, y, z }: Vector3) => Math.min(x, y, z) > 0 && Math.max(x, y) < 2048 && z < 1;

  for (const height of [0.03, 0.5, 1]) {
    it(`covers the view from a seat and from the air, with the sun's sine at ${height}`, () => {
      const seat = mapFor([0, 0, 1.2], [0, 200, 0], sunAt(height));
      assert.ok([seat(0, 3, 0), seat(-15, 60, 0), seat(15, 60, 10)].every(holds));
      assert.ok(seat(0, 10, 0).distanceTo(seat(0, 11, 0)) > 14, "a texel is under 7 cm");
      const above = mapFor([0, -0.01, 300], [0, 0, 0], sunAt(height));
      assert.ok([above(-220, -124, 0), above(220, 124, 0)].every(holds));
    });
  }

  it("moves by whole texels, even far from the origin", () => {
    const sun: Triple = [0.48, 0.6, 0.64];
    const placeFrom = (x: number) => mapFor([x, 9000, 40], [x + 50, 9050, 0], sun)(20040, 9060, 0);
    const shift = placeFrom(20000).sub(placeFrom(20003.217));
    assert.ok(shift.length() > 5);
    for (const texels of [shift.x, shift.y]) assert.ok(Math.abs(texels - Math.round(texels)) < 1e-3);
  });
});

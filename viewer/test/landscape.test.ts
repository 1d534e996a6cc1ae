import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { BoxGeometry, InstancedMesh, Matrix4, Mesh, PerspectiveCamera, PlaneGeometry, Vector3 } from "three";
import { Copies } from "../src/picture/copies.ts";
import { grainTexture, patchTexture, waveTexture } from "../src/picture/ground/textures.ts";
import { Banks } from "../src/picture/water/banks.ts";
import { BedCamera, MirrorCamera } from "../src/picture/water/cameras.ts";

describe("the landscape", () => {
  it("draws each copy in full, simply or not at all, by its size and distance", () => {
    const meshOf = (distant: boolean): InstancedMesh => {
      const mesh = new InstancedMesh(new BoxGeometry(), undefined, 4);
      for (const [i, x] of [5, 50, 500].entries()) mesh.setMatrixAt(i, new Matrix4().setPosition(x, 0, 0));
      mesh.setMatrixAt(3, new Matrix4().makeScale(1, 1, 10).setPosition(510, 0, 0));
      return Object.assign(mesh, { userData: { distant } });
    };
    const [full, simple] = [meshOf(false), meshOf(true)];
    const shown = ({ count, instanceMatrix }: InstancedMesh) =>
      Array.from({ length: count }, (_, i) => instanceMatrix.array[16 * i + 12]);
    const copies = new Copies([full, simple]);
    copies.sort(new Vector3(), { full: 10, any: 100 });
    assert.deepEqual([shown(full), shown(simple)], [[5], [50, 510]]);
    copies.sort(new Vector3(505, 0, 0), { full: 10, any: 100 });
    assert.deepEqual([shown(full), simple.visible], [[500, 510], false]);
  });

  for (const projection of ["makePerspective", "makeOrthographic"] as const) {
    it(`mirrors a camera whose lens is from ${projection}, and clips what is under the water`, () => {
      const camera = new PerspectiveCamera();
      camera.up.set(0, 0, 1);
      camera.position.set(5, -30, 12);
      camera.lookAt(0, 0, 2);
      camera.updateMatrixWorld();
      camera.projectionMatrix[projection](-8, 9, 6, -6, 10, 500);
      const mirror = new MirrorCamera();
      mirror.follow(camera, 2);
      const seen = new Vector3(3, 4, 5).project(mirror);
      const image = new Vector3(3, 4, -1).project(camera);
      assert.ok(Math.hypot(seen.x + image.x, seen.y - image.y) < 1e-9);
      assert.ok(Math.abs(seen.z) < 1);
      assert.ok(new Vector3(3, 4, 1.9).project(mirror).z < -1);
    });
  }

  it("shows the bed at three quarters of its depth from above, and clips what is over the water", () => {
    const camera = new PerspectiveCamera(40, 1, 1, 500);
    camera.position.set(0, 0, 30);
    camera.updateMatrixWorld();
    const bed = new BedCamera();
    bed.follow(camera, 2);
    const seen = new Vector3(5, 0, -2).project(bed);
    assert.ok(Math.abs(seen.x - new Vector3(5, 0, -1).project(camera).x) < 1e-3);
    assert.ok(Math.abs(seen.z) < 1);
    assert.ok(new Vector3(5, 0, 3).project(bed).z < -1);
  });

  it("finds open water only where the land dips below it", () => {
    const geometry = new PlaneGeometry(400, 400, 40, 40).scale(1, -1, 1);
    const points = geometry.getAttribute("position");
    for (let i = 0; i < points.count; i++) points.setZ(i, points.getX(i) / 10);
    geometry.setAttribute("_blend", geometry.getAttribute("normal"));
    const { pools } = new Banks([Object.assign(new Mesh(geometry), { userData: { columns: 41 } })], -10);
    const isWet = (x: number) => pools.some((pool) => pool.containsPoint(new Vector3(x, 33, -10)));
    assert.deepEqual([-199, -101, -80, 150].map(isWet), [true, true, false, false]);
  });

  it("has textures that vary, and change no faster across their seams than within", () => {
    for (const { image } of [patchTexture(), grainTexture(), waveTexture()]) {
      const { data, width } = image as { data: Uint8Array; width: number };
      for (let channel = 0; channel < 4; channel++) {
        const at = (x: number, y: number) => data[4 * (y * width + (x % width)) + channel] ?? 0;
        const steps = Array.from({ length: width }, (_, x) =>
          Array.from({ length: width }, (_, y) => Math.abs(at(x + 1, y) - at(x, y))).reduce((a, b) => a + b),
        );
        const seam = steps.pop() ?? 0;
        assert.ok(seam > 0 && seam < 1.2 * Math.max(...steps));
      }
    }
  });
});

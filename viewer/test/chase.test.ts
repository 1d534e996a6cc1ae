import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { Euler, Matrix4, PerspectiveCamera, Vector3 } from "three";
import { Chase, type Quarry } from "../src/picture/chase.ts";
import { turnBetween } from "../src/picture/stance.ts";

const plain = { heightAt: () => 0 };

function carAt(x: number, z: number, heading = 0, pitch = 0, roll = 0): Quarry {
  const axes = new Matrix4().makeRotationFromEuler(new Euler(roll, -pitch, heading, "ZYX")).setPosition(x, 0, z + 0.5);
  return { axes, length: 4.5, height: 1.5, speed: 15 };
}

const eyeOf = ({ matrix }: Chase) => new Vector3().setFromMatrixPosition(matrix);

function isInPicture({ matrix }: Chase, { axes }: Quarry): boolean {
  const camera = new PerspectiveCamera(52, 1.6, 0.5, 100);
  camera.applyMatrix4(matrix);
  camera.updateMatrixWorld();
  const { x, y, z } = new Vector3().setFromMatrixPosition(axes).project(camera);
  return Math.max(Math.abs(x), Math.abs(y)) < 0.8 && Math.abs(z) < 1;
}

describe("the chase camera", () => {
  it("starts behind the car, and swings after it at a pace that does not depend on the rate of pictures", () => {
    const bearingAfter = (seconds: number, pictures: number) => {
      const chase = new Chase();
      chase.follow(carAt(0, 0, 3), plain, 0);
      for (let i = 1; i <= pictures; i++) chase.follow(carAt(0, 0, 4), plain, (seconds * i) / pictures);
      return turnBetween(3 + Math.PI, Math.atan2(eyeOf(chase).y, eyeOf(chase).x));
    };
    assert.ok(Math.abs(bearingAfter(0, 0)) < 1e-9);
    assert.ok(bearingAfter(0.2, 12) > 0.2 && bearingAfter(0.2, 12) < 0.8);
    assert.ok(Math.abs(bearingAfter(0.2, 12) - bearingAfter(0.2, 1)) < 1e-9);
    assert.ok(Math.abs(bearingAfter(5, 10) - 1) < 1e-3);
  });

  for (const wavelength of [25, 60, 140]) {
    it(`stays over hills of 45° and ${wavelength} m, with the car in sight, and does not jerk`, () => {
      const rate = (2 * Math.PI) / wavelength;
      const hills = { heightAt: ({ x }: { x: number }) => Math.sin(rate * x) / rate };
      const chase = new Chase();
      let last: Vector3 | undefined;
      for (let time = 0; time < 30; time += 1 / 60) {
        const x = 10 * time;
        const car = carAt(x, hills.heightAt({ x }), 0, Math.atan(Math.cos(rate * x)));
        chase.follow(car, hills, time);
        const [eye, roof] = [eyeOf(chase), new Vector3(0, 0, 1).applyMatrix4(car.axes)];
        assert.ok(eye.z - hills.heightAt(eye) > 0.79, `at ${x} m`);
        for (let share = 0; share < 1; share += 0.02) {
          const point = roof.clone().lerp(eye, share);
          assert.ok(point.z > hills.heightAt(point), `hidden at ${x} m`);
        }
        assert.ok(isInPicture(chase, car), `out of the picture at ${x} m`);
        assert.ok(eye.distanceTo(last ?? eye) < 0.4, `jerks at ${x} m`);
        last = eye;
      }
    });
  }

  it("stays out of the water that the car sinks in", () => {
    const chase = new Chase();
    for (let time = 0; time < 4; time += 0.1) {
      chase.follow(carAt(0, -time), plain, time);
      assert.ok(eyeOf(chase).z > 0.79 && eyeOf(chase).z < 5);
    }
  });

  it("keeps its bearing and its horizon while the car tumbles", () => {
    const chase = new Chase();
    chase.follow(carAt(0, 0), plain, 0);
    chase.follow(carAt(0, 0, 2, 0, 2.5), plain, 1);
    assert.ok(eyeOf(chase).x < -5 && Math.abs(eyeOf(chase).y) < 1e-9);
    assert.ok(Math.abs(new Vector3().setFromMatrixColumn(chase.matrix, 0).z) < 1e-9);
  });
});

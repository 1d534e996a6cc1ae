import { type Camera, Matrix4, Ray, Vector3 } from "three";
import type { Triple } from "../../engine.ts";
import type { Pair } from "../messages.ts";
import type { Flat } from "./plane.ts";

const marchSteps = 400;

/** Goes between the site and the page's pixels, for one place of the camera. */
export class Lens {
  readonly heightAt: (x: number, y: number) => number;
  private readonly size: Pair;
  private readonly forth: Matrix4;
  private readonly back: Matrix4;
  private readonly zoom: number;

  constructor(camera: Camera, size: Pair, heightAt: (x: number, y: number) => number) {
    this.size = size;
    this.heightAt = heightAt;
    this.forth = new Matrix4().multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
    this.back = this.forth.clone().invert();
    this.zoom = (camera.projectionMatrix.elements[5] * size[1]) / 2;
  }

  equals(other: Lens): boolean {
    return this.forth.equals(other.forth);
  }

  /** Nothing, if it is behind the camera. */
  project(point: Triple): Pair | undefined {
    const [m, [x, y, z], depth] = [this.forth.elements, point, this.depthOf(point)];
    if (depth <= 0) return undefined;
    const across = (m[0] * x + m[4] * y + m[8] * z + m[12]) / depth;
    const up = (m[1] * x + m[5] * y + m[9] * z + m[13]) / depth;
    return [((1 + across) * this.size[0]) / 2, ((1 - up) * this.size[1]) / 2];
  }

  /** How long a pixel is there. */
  metresAt(point: Triple): number {
    return Math.abs(this.depthOf(point)) / this.zoom;
  }

  onGround([x, y]: Flat): Triple {
    return [x, y, this.heightAt(x, y)];
  }

  /** The point of a level plane that is seen at a pixel. */
  levelUnder(pixel: Pair, height: number): Triple | undefined {
    const { origin, direction } = this.rayThrough(pixel).ray;
    const distance = (height - origin.z) / direction.z;
    if (!Number.isFinite(distance) || distance < 0) return undefined;
    return [origin.x + distance * direction.x, origin.y + distance * direction.y, height];
  }

  /** The first ground that is seen at a pixel. Nothing in the sky. */
  groundUnder(pixel: Pair): Triple | undefined {
    const { ray, length } = this.rayThrough(pixel);
    const point = new Vector3();
    const isUnder = (distance: number) => ray.at(distance, point).z <= this.heightAt(point.x, point.y);
    let above = 0;
    for (let step = 1; step <= marchSteps; step++) {
      // The steps are short near the eye, where a small hill is large.
      let under = length * (step / marchSteps) ** 2;
      if (!isUnder(under)) {
        above = under;
        continue;
      }
      while (under - above > 1e-4) {
        const middle = (above + under) / 2;
        if (isUnder(middle)) under = middle;
        else above = middle;
      }
      return this.onGround([point.x, point.y]);
    }
    return undefined;
  }

  /** The axis of the site, as an angle, that is nearest to pointing right. */
  rightAngle(): number {
    const m = this.forth.elements;
    return (Math.PI / 2) * Math.round(Math.atan2(m[4], m[0]) / (Math.PI / 2));
  }

  private depthOf([x, y, z]: Triple): number {
    const m = this.forth.elements;
    return m[3] * x + m[7] * y + m[11] * z + m[15];
  }

  /** From the near plane to the far one. */
  private rayThrough([x, y]: Pair): { ray: Ray; length: number } {
    const at = (depth: number) =>
      new Vector3((2 * x) / this.size[0] - 1, 1 - (2 * y) / this.size[1], depth).applyMatrix4(this.back);
    const origin = at(-1);
    const run = at(1).sub(origin);
    return { length: run.length(), ray: new Ray(origin, run.normalize()) };
  }
}

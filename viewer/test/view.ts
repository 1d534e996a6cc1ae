import assert from "node:assert/strict";
import { Matrix4, Vector3 } from "three";
import type { Triple } from "../src/engine.ts";
import type { Tab } from "./tab.ts";

const channelsOf = (pixel = 0): Triple => [pixel >> 16, (pixel >> 8) & 0xff, pixel & 0xff];

/** One picture, which can be asked what it shows at a point of the site. Channels go from 0 to 255. */
export class View {
  readonly pixels: Uint32Array;
  private readonly width: number;
  private readonly projection: Matrix4;

  private constructor(pixels: Uint32Array, width: number, projection: Matrix4) {
    this.pixels = pixels;
    this.width = width;
    this.projection = projection;
  }

  /** Waits for whatever the picture needs. */
  static async of(tab: Tab): Promise<View> {
    const settle = () => tab.page.evaluate(() => crossway.settle());
    await settle();
    let pixels = await tab.pixels();
    while (await settle()) pixels = await tab.pixels();
    const { width, elements } = await tab.page.evaluate(() => {
      const camera = crossway.picture.orbit.viewpoint();
      camera.updateMatrixWorld();
      const { elements } = camera.projectionMatrix.clone().multiply(camera.matrixWorldInverse);
      return { width: crossway.picture.renderer.domElement.width, elements };
    });
    return new View(pixels, width, new Matrix4().fromArray(elements));
  }

  /** The column and row. */
  placeOf(point: Triple): [number, number] {
    const { x, y } = new Vector3(...point).applyMatrix4(this.projection);
    assert.ok(Math.abs(x) < 0.98 && Math.abs(y) < 0.98, `${point.join()} is out of the picture`);
    return [Math.floor(((1 + x) / 2) * this.width), Math.floor(((1 - y) / 2) * (this.pixels.length / this.width))];
  }

  /** The mean of 3 by 3 pixels. */
  colourAt(point: Triple): Triple {
    const [column, row] = this.placeOf(point);
    const sum = new Vector3();
    for (const down of [-1, 0, 1]) {
      for (const right of [-1, 0, 1])
        sum.add(new Vector3(...channelsOf(this.pixels[(row + down) * this.width + column + right])));
    }
    return sum.divideScalar(9).toArray();
  }

  brightnessAt(point: Triple): number {
    return this.colourAt(point).reduce((sum, channel) => sum + channel / 3, 0);
  }

  /** The pixels that differ from another picture's, and what each has gained. */
  gainsOver(other: View): { column: number; row: number; gain: Vector3 }[] {
    return [...this.pixels.keys()]
      .filter((i) => this.pixels[i] !== other.pixels[i])
      .map((i) => ({
        column: i % this.width,
        row: Math.floor(i / this.width),
        gain: new Vector3(...channelsOf(this.pixels[i])).sub(new Vector3(...channelsOf(other.pixels[i]))),
      }));
  }
}

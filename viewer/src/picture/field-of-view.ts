import { Frustum, Matrix4 } from "three";
import type { Quality } from "../view-state.ts";
import type { Sight } from "./stage.ts";

/** A lower quality treats things as smaller than they are, and so draws them more simply. */
export const detailOf: Record<Quality, number> = { low: 0.6, medium: 0.8, high: 1 };

const [frustum, clip] = [new Frustum(), new Matrix4()];

/** Tells quickly whether something can be seen, and how large. */
export class FieldOfView {
  /** Four numbers each for the sides of the picture, and then for the divisor of perspective. */
  private readonly planes = new Float64Array(20);
  private pixels = 0;

  /** With no sight, everything is seen from close by. */
  aim(sight: Sight | undefined, detail = 1): void {
    if (!sight) {
      this.planes.fill(0);
      this.pixels = 1e6;
      return;
    }
    const { camera, heightInPixels } = sight;
    camera.updateMatrixWorld();
    frustum.setFromProjectionMatrix(clip.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse));
    frustum.planes.slice(0, 4).forEach(({ normal, constant }, i) => {
      this.planes.set([normal.x, normal.y, normal.z, constant], 4 * i);
    });
    for (let i = 0; i < 4; i++) this.planes[16 + i] = clip.elements[4 * i + 3] ?? 0;
    this.pixels = (detail * heightInPixels * camera.projectionMatrix.elements[5]) / 2;
  }

  /** The pixels that a metre takes up at a point, or 0 if nothing within `radius` of it is in the picture. */
  scaleAt(x: number, y: number, z: number, radius: number): number {
    const { planes } = this;
    let side = 0;
    for (let at = 0; at < 20; at += 4) {
      side = (planes[at] ?? 0) * x + (planes[at + 1] ?? 0) * y + (planes[at + 2] ?? 0) * z + (planes[at + 3] ?? 0);
      if (side < -radius) return 0;
    }
    return side > 1 ? this.pixels / side : this.pixels;
  }
}

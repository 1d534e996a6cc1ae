// Each of these follows another camera, which must be above the water and have its matrices up to date.

import { Matrix4, PerspectiveCamera, Vector4 } from "three";

const flip = new Matrix4().makeScale(-1, 1, 1);
const refractiveIndex = 1.33;
/** The bed looks no shallower than this share of its depth. */
const flattest = 0.3;
/** It is drawn to a little above the water, so that no texel at the shore is empty. */
export const freeboard = 0.4;

const scratch = new Matrix4();
const plane = new Vector4();
const corner = new Vector4();

/** Makes a level plane the near one, so that only what is on one `side` of it shows: 1 above, or -1 below. */
function clip(camera: PerspectiveCamera, level: number, side: number): void {
  const { projectionMatrix, projectionMatrixInverse } = camera;
  projectionMatrixInverse.copy(projectionMatrix).invert();
  plane.set(0, 0, side, -side * level).applyMatrix4(scratch.copy(camera.matrixWorld).transpose());
  // The far plane tilts to take in the furthest corner.
  corner.copy(plane).applyMatrix4(scratch.copy(projectionMatrixInverse).transpose());
  plane.multiplyScalar(2 / (Math.abs(corner.x) + Math.abs(corner.y) + Math.abs(corner.z) + corner.w));
  const { elements } = projectionMatrix;
  for (let i = 0; i < 4; i++) elements[4 * i + 2] = plane.getComponent(i) - (elements[4 * i + 3] ?? 0);
  projectionMatrixInverse.copy(projectionMatrix).invert();
}

/** Sees what the water mirrors, with left and right swapped, which keeps the fronts of triangles in front. */
export class MirrorCamera extends PerspectiveCamera {
  follow(camera: PerspectiveCamera, level: number): void {
    scratch.makeScale(1, 1, -1).setPosition(0, 0, 2 * level);
    scratch.multiply(camera.matrixWorld).multiply(flip).decompose(this.position, this.quaternion, this.scale);
    this.updateMatrixWorld();
    this.projectionMatrix.multiplyMatrices(flip, camera.projectionMatrix).multiply(flip);
    clip(this, level, 1);
  }
}

/** Sees what is under the water, raised as Snell's law has it for the ray through the middle of the picture. */
export class BedCamera extends PerspectiveCamera {
  follow(camera: PerspectiveCamera, level: number): void {
    camera.matrixWorld.decompose(this.position, this.quaternion, this.scale);
    this.updateMatrixWorld();
    const steepness = camera.matrixWorld.elements[10];
    const share = Math.max(flattest, steepness / Math.sqrt(refractiveIndex ** 2 - 1 + steepness ** 2));
    scratch.makeScale(1, 1, share).setPosition(0, 0, (1 - share) * level);
    this.projectionMatrix.multiplyMatrices(camera.projectionMatrix, this.matrixWorldInverse);
    this.projectionMatrix.multiply(scratch).multiply(this.matrixWorld);
    clip(this, Math.min(level + freeboard, (level + this.position.z) / 2), -1);
  }
}

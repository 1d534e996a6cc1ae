import { Matrix4, PerspectiveCamera, Plane, Vector4 } from "three";

const flip = new Matrix4().makeScale(-1, 1, 1);

/**
 * Sees what a level mirror shows to another camera, and nothing that is below the mirror. Its picture has left and
 * right swapped, which keeps the fronts of triangles in front.
 */
export class MirrorCamera extends PerspectiveCamera {
  private readonly plane = new Plane();
  private readonly row = new Vector4();
  private readonly corner = new Vector4();

  /** `camera` must be above `level`, and its world matrix up to date. */
  mirror(camera: PerspectiveCamera, level: number): void {
    const { projectionMatrix, projectionMatrixInverse, plane, row, corner } = this;
    this.matrix.makeScale(1, 1, -1).setPosition(0, 0, 2 * level);
    this.matrix.multiply(camera.matrixWorld).multiply(flip).decompose(this.position, this.quaternion, this.scale);
    this.updateMatrixWorld();
    projectionMatrix.multiplyMatrices(flip, camera.projectionMatrix).multiply(flip);

    // The mirror becomes the near plane, and the far one tilts to take in the furthest corner.
    plane.setComponents(0, 0, 1, -level).applyMatrix4(this.matrixWorldInverse);
    row.set(plane.normal.x, plane.normal.y, plane.normal.z, plane.constant);
    corner
      .set(Math.sign(row.x), Math.sign(row.y), 1, 1)
      .applyMatrix4(projectionMatrixInverse.copy(projectionMatrix).invert());
    row.multiplyScalar(2 / row.dot(corner));
    const { elements } = projectionMatrix;
    for (let i = 0; i < 4; i++) elements[4 * i + 2] = row.getComponent(i) - (elements[4 * i + 3] ?? 0);
    projectionMatrixInverse.copy(projectionMatrix).invert();
  }
}

import { type BufferGeometry, Color, DynamicDrawUsage, Group, InstancedMesh, type Material, type Matrix4 } from "three";

/** Copies of one shape in one draw call, listed afresh for each picture. It grows as needed. */
export class Batch extends Group {
  private mesh: InstancedMesh;
  private used = 0;
  private isDue = false;

  constructor(geometry: BufferGeometry, material: Material, castsShadow = false) {
    super();
    this.castShadow = castsShadow;
    this.mesh = this.makeMesh(geometry, material, 64);
  }

  push(matrix: Matrix4, colour?: Color): void {
    if (this.used === this.mesh.instanceMatrix.count) this.grow();
    this.mesh.setMatrixAt(this.used, matrix);
    if (colour) this.mesh.setColorAt(this.used, colour);
    this.used++;
  }

  /** Has the next picture send it to the GPU, with colours, so that its first use stalls nothing. */
  preload(): void {
    this.mesh.setColorAt(0, new Color());
    this.isDue = true;
    this.mesh.onAfterRender = () => (this.isDue = false);
  }

  /** Shows what was pushed since the last call. */
  flush(): void {
    this.mesh.count = this.used;
    this.mesh.visible = this.used > 0 || this.isDue;
    for (const attribute of [this.mesh.instanceMatrix, this.mesh.instanceColor]) {
      if (!attribute || this.used === 0) continue;
      attribute.clearUpdateRanges();
      attribute.addUpdateRange(0, attribute.itemSize * this.used);
      attribute.needsUpdate = true;
    }
    this.used = 0;
  }

  private makeMesh(geometry: BufferGeometry, material: Material | Material[], capacity: number): InstancedMesh {
    const mesh = new InstancedMesh(geometry, material, capacity);
    mesh.instanceMatrix.setUsage(DynamicDrawUsage);
    mesh.visible = false;
    mesh.frustumCulled = false;
    mesh.castShadow = mesh.receiveShadow = this.castShadow;
    this.add(mesh);
    return mesh;
  }

  private grow(): void {
    const old = this.mesh;
    this.isDue = false;
    this.mesh = this.makeMesh(old.geometry, old.material, 2 * this.used);
    this.mesh.instanceMatrix.array.set(old.instanceMatrix.array);
    if (old.instanceColor) {
      this.mesh.setColorAt(0, new Color());
      this.mesh.instanceColor?.array.set(old.instanceColor.array);
    }
    old.removeFromParent();
    old.dispose();
  }
}

import {
  Box3,
  Frustum,
  Group,
  InstancedBufferGeometry,
  InstancedMesh,
  type Material,
  Matrix4,
  Mesh,
  MeshStandardMaterial,
  type Object3D,
  type Scene,
  Vector2,
  type WebGLRenderer,
} from "three";
import type { Quality, ViewState } from "../../view-state.ts";
import { bedTint, type Shore } from "../ground/material.ts";
import type { Scenery } from "../scenery.ts";
import type { Layer, Sight } from "../stage.ts";
import { Banks } from "./banks.ts";
import { BedCamera, MirrorCamera } from "./cameras.ts";
import { waterMaterial, waterUniforms } from "./material.ts";
import { Pass } from "./pass.ts";

/** The size of the passes' pictures, as a share of the canvas's. */
const sharpness: Record<Quality, number> = { low: 0, medium: 0.5, high: 0.7 };
const mostMirrorCalls = 24;
const mostBedCalls = 10;

/** Whether it is lit, opaque, and has anything to draw. */
function isSolid(mesh: Mesh): boolean {
  const { material, geometry } = mesh;
  if (!(material instanceof MeshStandardMaterial) || material.transparent) return false;
  if (mesh instanceof InstancedMesh) return mesh.count > 0;
  return !(geometry instanceof InstancedBufferGeometry) || geometry.instanceCount > 0;
}

/** Gives the engine's sheet of water its waves, and draws what that reflects and refracts. */
export class Water extends Group implements Layer {
  private readonly state: ViewState;
  private readonly level: number;
  private readonly banks: Banks;
  private readonly uniforms = waterUniforms();
  private readonly mirror: Pass;
  private readonly bed: Pass;
  private readonly mirrorCamera = new MirrorCamera();
  private readonly bedCamera = new BedCamera();
  private readonly view = new Frustum();
  private readonly project = new Matrix4();
  private readonly size = new Vector2();

  constructor(sheet: Mesh, { level, isSea }: Shore, { model, tiles }: Scenery, state: ViewState) {
    super();
    this.state = state;
    this.level = level;
    this.banks = new Banks(tiles, level);
    this.add(this.banks.above, this.banks.below);
    this.uniforms.choppiness.value = isSea ? 1 : 0.5;
    // Before all else that is translucent, as it may hide what is behind it.
    Object.assign(sheet, { material: waterMaterial(this.uniforms), renderOrder: -1, receiveShadow: true });

    // What stands still is ranked once. What moves comes after the land's solids, and before paint and windows.
    const above = new Map<Object3D, number | undefined>();
    const below = new Map<Object3D, number | undefined>();
    model.updateMatrixWorld();
    for (const child of model.children) {
      if (!(child instanceof Mesh)) continue;
      const part = child as Mesh;
      const isCopy = part instanceof InstancedMesh;
      const isWanted = !tiles.includes(part) && (!isCopy || part.userData.givesShade === true);
      const box = isWanted && !isCopy ? new Box3().setFromObject(part) : undefined;
      const rank = (part.material as Material).polygonOffset ? 3 : 1;
      above.set(part, isWanted && (!box || box.max.z > level) ? rank : undefined);
      below.set(part, box && box.min.z < level ? rank : undefined);
    }
    const rankIn = (ranks: typeof above, mesh: Mesh) =>
      isSolid(mesh) ? (ranks.has(mesh) ? ranks.get(mesh) : 2) : undefined;
    this.mirror = new Pass(mostMirrorCalls, (mesh) => (mesh.name === "sky" ? 0 : rankIn(above, mesh)));
    this.bed = new Pass(mostBedCalls, (mesh) => rankIn(below, mesh));
    this.uniforms.mirrorMap.value = this.mirror.target.texture;
    this.uniforms.mirrorDepthMap.value = this.mirror.target.depthTexture;
    this.uniforms.bedMap.value = this.bed.target.texture;
    this.uniforms.bedDepthMap.value = this.bed.target.depthTexture;
  }

  show(): void {
    this.uniforms.mirrors.value = this.uniforms.refracts.value = 0;
  }

  prepare(renderer: WebGLRenderer, scene: Scene, { camera }: Sight): void {
    const { state, uniforms, banks, size } = this;
    const share = sharpness[state.quality.value];
    if (share === 0 || state.mode.value !== "solid" || camera.position.z <= this.level) return;
    camera.updateMatrixWorld();
    this.view.setFromProjectionMatrix(
      this.project.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse),
    );
    if (!banks.pools.some((pool) => this.view.intersectsBox(pool))) return;
    renderer.getDrawingBufferSize(size).multiplyScalar(share).ceil();

    if (state.effects.reflection.value) {
      this.mirrorCamera.follow(camera, this.level);
      this.mirror.draw(renderer, scene, this.mirrorCamera, size, banks.above);
      uniforms.mirrors.value = 1;
    }
    if (state.effects.refraction.value) {
      this.bedCamera.follow(camera, this.level);
      bedTint.value = 0;
      this.bed.draw(renderer, scene, this.bedCamera, size, banks.below);
      bedTint.value = 1;
      uniforms.unproject.value.multiplyMatrices(this.bedCamera.matrixWorld, this.bedCamera.projectionMatrixInverse);
      uniforms.refracts.value = 1;
    }
  }

  release(): void {
    this.mirror.target.dispose();
    this.bed.target.dispose();
  }
}

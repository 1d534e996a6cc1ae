// Shapes that stand in many places. Each copy is drawn in full, drawn simply or left out, by how large it looks.

import { DynamicDrawUsage, Group, InstancedBufferAttribute, type InstancedMesh, type Material, Vector3 } from "three";
import type { Moment } from "../playback.ts";
import type { Quality, ViewState } from "../view-state.ts";
import { litMaterial, patch } from "./materials.ts";
import type { Layer } from "./stage.ts";
import { restyle } from "./surfaces.ts";

/** How many times its own size a copy may be from the eye, to be drawn in full and to be drawn at all. */
const reaches: Record<Quality, Reach> = {
  low: { full: 8, any: 70 },
  medium: { full: 18, any: 130 },
  high: { full: 30, any: 190 },
};
/** Copies are sorted again when the eye has gone this far, in metres. */
const stride = 6;
/** Foliage within this many metres of a chase camera dissolves, as it would hide the car. */
const chaseClearing = 8;
const clearing = { value: 0 };

interface Reach {
  full: number;
  any: number;
}

interface Extras {
  /** The same for all the meshes of one shape. */
  shape: number;
  distant: boolean;
  givesShade: boolean;
}

/** Only foliage, which has an alpha of 1, takes a copy's tint. Normals lean upwards by `softness`. */
function plantMaterial(softness: number): Material {
  return patch(litMaterial({ vertexColors: true }), "plant", (shader) => {
    shader.uniforms.softness = { value: softness };
    shader.vertexShader = `uniform float softness;\n${shader.vertexShader}`
      .replace("#include <color_vertex>", "vColor = vec4(color.rgb * mix(vec3(1.0), instanceColor.rgb, color.a), 1.0);")
      .replace(
        "#include <defaultnormal_vertex>",
        `#include <defaultnormal_vertex>
        transformedNormal = mix(normalize(transformedNormal), normalMatrix * vec3(0.0, 0.0, 1.0), softness);`,
      );
  });
}

function dissolving(material: Material): Material {
  return patch(material, "dissolving", (shader) => {
    shader.uniforms.clearing = clearing;
    shader.fragmentShader = `uniform float clearing;\n${shader.fragmentShader}`.replace(
      "#include <clipping_planes_fragment>",
      `#include <clipping_planes_fragment>
      float grain = fract(52.9829 * fract(dot(gl_FragCoord.xy, vec2(0.0671106, 0.00583715))));
      if (length(vViewPosition) < clearing * (0.8 + 0.2 * grain)) discard;`,
    );
  });
}

/** Meshes that show the same copies. */
class Level {
  private readonly meshes: InstancedMesh[];
  private readonly matrices: InstancedBufferAttribute;
  private readonly tints: InstancedBufferAttribute;
  private count = 0;

  constructor(meshes: InstancedMesh[]) {
    const room = meshes[0]?.count ?? 0;
    this.meshes = meshes;
    this.matrices = new InstancedBufferAttribute(new Float32Array(16 * room), 16).setUsage(DynamicDrawUsage);
    this.tints = new InstancedBufferAttribute(new Float32Array(3 * room), 3).setUsage(DynamicDrawUsage);
    for (const mesh of meshes) Object.assign(mesh, { instanceMatrix: this.matrices, instanceColor: this.tints });
  }

  take(matrices: ArrayLike<number>, tints: ArrayLike<number>, copy: number): void {
    const [toMatrices, toTints, at] = [this.matrices.array, this.tints.array, this.count++];
    for (let i = 0; i < 16; i++) toMatrices[16 * at + i] = matrices[16 * copy + i] ?? 0;
    for (let i = 0; i < 3; i++) toTints[3 * at + i] = tints[3 * copy + i] ?? 1;
  }

  /** Shows those that were taken since the last time. */
  finish(): void {
    for (const mesh of this.meshes) Object.assign(mesh, { count: this.count, visible: this.count > 0 });
    for (const attribute of this.count > 0 ? [this.matrices, this.tints] : []) {
      attribute.clearUpdateRanges();
      attribute.addUpdateRange(0, this.count * attribute.itemSize);
      attribute.needsUpdate = true;
    }
    this.count = 0;
  }
}

/** All the copies of one shape. */
export class Copies {
  private readonly matrices: ArrayLike<number>;
  private readonly tints: ArrayLike<number>;
  /** For each copy: x, y, z and the square of its size. */
  private readonly balls: Float32Array;
  private readonly full: Level;
  private readonly simple: Level;

  constructor(meshes: [InstancedMesh, ...InstancedMesh[]]) {
    const [first] = meshes;
    this.matrices = first.instanceMatrix.array;
    this.tints = first.instanceColor?.array ?? [];
    const extent = new Vector3();
    for (const { geometry } of meshes) {
      geometry.computeBoundingBox();
      extent.max(geometry.boundingBox?.getSize(new Vector3()) ?? extent);
    }
    this.balls = new Float32Array(4 * first.count);
    const column = new Vector3();
    for (let copy = 0; copy < first.count; copy++) {
      const along = (axis: number) => column.fromArray(this.matrices, 16 * copy + 4 * axis).length();
      this.balls[4 * copy + 3] = Math.max(extent.x * along(0), extent.y * along(1), extent.z * along(2)) ** 2;
      column.fromArray(this.matrices, 16 * copy + 12).toArray(this.balls, 4 * copy);
    }
    const distant = meshes.filter((mesh) => (mesh.userData as Extras).distant);
    this.full = new Level(meshes.filter((mesh) => !distant.includes(mesh)));
    this.simple = distant.length > 0 ? new Level(distant) : this.full;
  }

  sort({ x, y, z }: Vector3, reach: Reach): void {
    const { balls, full, simple } = this;
    for (let i = 0; i < balls.length; i += 4) {
      const gap = ((balls[i] ?? 0) - x) ** 2 + ((balls[i + 1] ?? 0) - y) ** 2 + ((balls[i + 2] ?? 0) - z) ** 2;
      const sizes = gap / (balls[i + 3] ?? 1);
      if (sizes < reach.any ** 2) (sizes < reach.full ** 2 ? full : simple).take(this.matrices, this.tints, i / 4);
    }
    full.finish();
    if (simple !== full) simple.finish();
  }
}

/** Gives the file's instanced meshes their materials, and gathers them by shape. */
export function gatherCopies(meshes: InstancedMesh[]): Copies[] {
  const [foliage, blades] = [dissolving(plantMaterial(0.25)), plantMaterial(0.95)];
  const shapes = new Map<number, [InstancedMesh, ...InstancedMesh[]]>();
  for (const mesh of meshes) {
    const { shape, givesShade, copies } = mesh.userData as Extras & { copies: string };
    if ((mesh.material as Material).name !== "plant") restyle(mesh);
    else mesh.material = copies === "tuft" || copies === "flowers" ? blades : foliage;
    Object.assign(mesh, { castShadow: givesShade, receiveShadow: true, frustumCulled: false });
    shapes.set(shape, [mesh, ...(shapes.get(shape) ?? [])]);
  }
  return [...shapes.values()].map((parts) => new Copies(parts));
}

/** Keeps the copies sorted as the eye moves. */
export class Detail extends Group implements Layer {
  private readonly copies: Copies[];
  private readonly state: ViewState;
  private readonly spot = new Vector3();
  private readonly sortedAt = new Vector3();
  private sortedFor?: Quality;

  constructor(copies: Copies[], state: ViewState) {
    super();
    this.copies = copies;
    this.state = state;
  }

  show(_moment: Moment, eye: Vector3): void {
    const { driving, camera } = this.state;
    clearing.value = driving.value !== undefined && camera.value === "follow" ? chaseClearing : 0;
    const quality = this.state.quality.value;
    // On a grid, so that a view does not depend on how the camera came to it.
    this.spot.copy(eye).divideScalar(stride).round().multiplyScalar(stride);
    if (quality === this.sortedFor && this.spot.equals(this.sortedAt)) return;
    this.sortedFor = quality;
    this.sortedAt.copy(this.spot);
    for (const copies of this.copies) copies.sort(this.spot, reaches[quality]);
  }
}

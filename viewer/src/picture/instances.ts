import {
  type BufferGeometry,
  DynamicDrawUsage,
  Group,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  type Material,
  Mesh,
} from "three";

export interface Piece {
  geometry: BufferGeometry;
  material: Material;
  /** Without one it casts no shadow. */
  shadow?: Material;
}

/** The numbers of one copy. Vehicles and walkers differ in what `a`, `b` and `c` are. */
// prettier-ignore
export const fields = ["x", "y", "z", "heading", "length", "width", "height", "a", "b", "c", "speed", "look"] as const;
export type Copy = Record<(typeof fields)[number], number>;
export const newCopy = () => Object.fromEntries(fields.map((field) => [field, 0.5])) as Copy;

const attributes = ["agentPlace", "agentSize", "agentState"];
const stride = fields.length;

/** Copies of a model that its shader places, listed afresh for each picture. It is built when first needed. */
export class Instances extends Group {
  /** How many are shown. */
  shown = 0;
  values = new Float32Array(0);
  private used = 0;
  private buffer?: InstancedInterleavedBuffer;
  private pieces?: Piece[];
  private meshes: Mesh<InstancedBufferGeometry>[] = [];
  private readonly build: () => Piece[];

  constructor(name: string, build: () => Piece[]) {
    super();
    this.name = name;
    this.build = build;
  }

  push(copy: Copy): void {
    const at = stride * this.used++;
    if (at === this.values.length) this.grow();
    const { values } = this;
    values[at] = copy.x;
    values[at + 1] = copy.y;
    values[at + 2] = copy.z;
    values[at + 3] = copy.heading;
    values[at + 4] = copy.length;
    values[at + 5] = copy.width;
    values[at + 6] = copy.height;
    values[at + 7] = copy.a;
    values[at + 8] = copy.b;
    values[at + 9] = copy.c;
    values[at + 10] = copy.speed;
    values[at + 11] = copy.look;
  }

  /** Shows what was pushed since the last call. */
  flush(): void {
    this.shown = this.used;
    this.used = 0;
    this.visible = this.shown > 0;
    if (!this.visible) return;
    const buffer = this.buffer?.array === this.values ? this.buffer : this.rebuild();
    for (const mesh of this.meshes) mesh.geometry.instanceCount = this.shown;
    buffer.clearUpdateRanges();
    buffer.addUpdateRange(0, stride * this.shown);
    buffer.needsUpdate = true;
  }

  /** Another list of the same model, which is built only once for both. */
  twin(): Instances {
    return new Instances(this.name, () => (this.pieces ??= this.build()));
  }

  private grow(): void {
    const values = new Float32Array(Math.max(64 * stride, 2 * this.values.length));
    values.set(this.values);
    this.values = values;
  }

  /** A geometry cannot change its capacity once it has been drawn. */
  private rebuild(): InstancedInterleavedBuffer {
    const buffer = new InstancedInterleavedBuffer(this.values, stride).setUsage(DynamicDrawUsage);
    this.buffer = buffer;
    this.pieces ??= this.build();
    this.pieces.forEach(({ geometry: model, material, shadow }, i) => {
      const geometry = new InstancedBufferGeometry().setIndex(model.index);
      for (const [name, attribute] of Object.entries(model.attributes)) geometry.setAttribute(name, attribute);
      attributes.forEach((name, n) => geometry.setAttribute(name, new InterleavedBufferAttribute(buffer, 4, 4 * n)));
      const settings = { castShadow: !!shadow, customDepthMaterial: shadow, receiveShadow: true, frustumCulled: false };
      const mesh = (this.meshes[i] ??= Object.assign(new Mesh(new InstancedBufferGeometry(), material), settings));
      mesh.geometry.dispose();
      mesh.geometry = geometry;
      this.add(mesh);
    });
    return buffer;
  }
}

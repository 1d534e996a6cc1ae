// Lines and faces on the screen: those that the engine drew, and those that are listed afresh for each picture.

import {
  BufferAttribute,
  BufferGeometry,
  DynamicDrawUsage,
  Group,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  type Material,
  type Matrix4,
  Mesh,
  Vector3,
  type Vector3Like,
} from "three";
import type { Sight } from "../stage.ts";
import { firstNumbered, type Ink, inkNumbers } from "./inks.ts";
import { Pen } from "./pen.ts";

/** A stroke is its start, its ink, its end and its width. A corner is its position and its ink. */
export const [strokeSize, cornerSize] = [8, 4];

export interface Drawing {
  strokes: Float32Array;
  corners: Float32Array;
  /** Of a part of a large site: the signals or lanes that its numbered inks stand for. */
  key?: Uint32Array;
}

export function decodeDrawing(file: ArrayBuffer): Drawing {
  const [strokes = 0, corners = 0] = new Uint32Array(file, 0, 2);
  return {
    strokes: new Float32Array(file, 8, strokeSize * strokes),
    corners: new Float32Array(file, 8 + 4 * strokeSize * strokes, cornerSize * corners),
    key: new Uint32Array(file, 8 + 4 * (strokeSize * strokes + cornerSize * corners)),
  };
}

function strokeGeometry(buffer: InstancedInterleavedBuffer): InstancedBufferGeometry {
  const geometry = new InstancedBufferGeometry();
  const quad = new Float32Array([-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0]);
  geometry.setIndex([0, 1, 2, 0, 2, 3]).setAttribute("position", new BufferAttribute(quad, 3));
  geometry.setAttribute("start", new InterleavedBufferAttribute(buffer, 4, 0));
  geometry.setAttribute("end", new InterleavedBufferAttribute(buffer, 4, 4));
  geometry.instanceCount = buffer.count;
  return geometry;
}

function faceGeometry(corners: Float32Array): BufferGeometry {
  const buffer = new InterleavedBuffer(corners, cornerSize);
  return new BufferGeometry()
    .setAttribute("position", new InterleavedBufferAttribute(buffer, 3, 0))
    .setAttribute("ink", new InterleavedBufferAttribute(buffer, 1, 3));
}

/** After all that is translucent, such as water. */
function overlayMesh<Geometry extends BufferGeometry>(geometry: Geometry, material: Material, order: number) {
  return Object.assign(new Mesh(geometry, material), { frustumCulled: false, renderOrder: 100 + order });
}

export class Marks extends Group {
  readonly pen: Pen;

  constructor(pen: Pen) {
    super();
    this.pen = pen;
  }

  suit({ camera, heightInPixels }: Sight, showsThrough: boolean): void {
    this.pen.suit(camera.aspect, heightInPixels, showsThrough);
  }
}

/** Two draw calls at most, however large the site. */
export class FixedMarks extends Marks {
  constructor({ strokes, corners }: Drawing, cover?: number) {
    let highest = firstNumbered;
    for (let i = 3; i < strokes.length; i += strokeSize) highest = Math.max(highest, strokes[i] ?? 0);
    super(new Pen(highest + 1 - firstNumbered, cover));
    if (corners.length > 0) this.add(overlayMesh(faceGeometry(corners), this.pen.faces, 0));
    if (strokes.length === 0) return;
    this.add(overlayMesh(strokeGeometry(new InstancedInterleavedBuffer(strokes, strokeSize)), this.pen.strokes, 1));
  }
}

const [from, to] = [new Vector3(), new Vector3()];

/** One draw call. It grows as needed. */
export class Sketch extends Marks {
  private buffer = new InstancedInterleavedBuffer(new Float32Array(256 * strokeSize), strokeSize);
  private readonly mesh;
  private used = 0;

  constructor() {
    super(new Pen());
    this.mesh = overlayMesh(strokeGeometry(this.buffer.setUsage(DynamicDrawUsage)), this.pen.strokes, 2);
    this.mesh.visible = false;
    this.add(this.mesh);
  }

  /** With both ends alike, it is a dot. */
  line(start: Vector3Like, end: Vector3Like, width: number, ink: Ink): void {
    if (this.used === this.buffer.count) this.grow();
    const { array } = this.buffer;
    const at = strokeSize * this.used++;
    array[at] = start.x;
    array[at + 1] = start.y;
    array[at + 2] = start.z;
    array[at + 3] = inkNumbers[ink];
    array[at + 4] = end.x;
    array[at + 5] = end.y;
    array[at + 6] = end.z;
    array[at + 7] = width;
  }

  /** A closed line through points that are given in the xy plane of some axes. */
  loop(points: readonly (readonly [number, number])[], axes: Matrix4, width: number, ink: Ink): void {
    to.set(...(points.at(-1) ?? [0, 0]), 0).applyMatrix4(axes);
    for (const [x, y] of points) this.line(from.copy(to), to.set(x, y, 0).applyMatrix4(axes), width, ink);
  }

  /** Shows what was drawn since the last call. */
  flush(): void {
    this.mesh.geometry.instanceCount = this.used;
    this.mesh.visible = this.used > 0;
    this.buffer.clearUpdateRanges();
    this.buffer.addUpdateRange(0, strokeSize * this.used);
    this.buffer.needsUpdate = true;
    this.used = 0;
  }

  private grow(): void {
    const numbers = new Float32Array(2 * this.buffer.array.length);
    numbers.set(this.buffer.array);
    this.buffer = new InstancedInterleavedBuffer(numbers, strokeSize).setUsage(DynamicDrawUsage);
    this.mesh.geometry.dispose();
    this.mesh.geometry = strokeGeometry(this.buffer);
  }
}

/** Of radius 1. */
export const circle = (sides: number) =>
  Array.from({ length: sides }, (_, i) => (2 * Math.PI * i) / sides).map((a) => [Math.cos(a), Math.sin(a)] as const);

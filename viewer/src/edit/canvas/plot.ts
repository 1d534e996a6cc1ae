// Lines and dots of a fixed size in pixels, each with a dark edge, which show over anything.

import {
  BufferAttribute,
  DoubleSide,
  Group,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
  ShaderMaterial,
  Vector2,
  Color,
  SRGBColorSpace,
} from "three";
import type { Triple } from "../../engine.ts";

const shapes = { line: 0, arrow: 1, disc: 2, square: 3, diamond: 4, ring: 5 };
export type Shape = Exclude<keyof typeof shapes, "line" | "arrow">;

export interface Style {
  /** As in CSS. */
  colour: string;
  /** Half its width, in pixels. */
  radius: number;
  opacity?: number;
  /** Metres that it has to itself. As they get small on the screen a dot shrinks, and anything else fades. */
  room?: number;
}

const vertexShader = /* glsl */ `
  uniform vec2 pixels;
  attribute vec4 start, end, paint;
  attribute float room;
  varying vec4 colour;
  varying vec3 place;
  flat varying vec3 form;
  void main() {
    vec4 a = projectionMatrix * viewMatrix * vec4(start.xyz, 1.0), b = projectionMatrix * viewMatrix * vec4(end.xyz, 1.0);
    const float nearest = 0.05;
    gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
    if (a.w < nearest && b.w < nearest) return;
    if (a.w < nearest) a = mix(a, b, (nearest - a.w) / (b.w - a.w));
    else if (b.w < nearest) b = mix(b, a, (nearest - b.w) / (a.w - b.w));
    vec2 from = a.xy / a.w * pixels / 2.0, run = b.xy / b.w * pixels / 2.0 - from;
    vec2 along = length(run) > 1e-3 ? normalize(run) : vec2(1.0, 0.0);
    float shape = end.w, span = shape == 0.0 ? length(run) : 0.0, radius = start.w;
    float roomy = room * projectionMatrix[1][1] * pixels.y / 2.0 / min(a.w, b.w);
    colour = paint;
    if (shape > 1.0) radius *= clamp(roomy / 14.0, 0.35, 1.0);
    else colour.a *= shape == 1.0 ? step(90.0, roomy) : smoothstep(2.0, 5.0, roomy);
    if (colour.a == 0.0) return;
    place = vec3(position.xy * (1.5 * radius + 3.0), 0.0) + vec3(position.x > 0.0 ? span : 0.0, 0.0, 0.0);
    form = vec3(shape, span, radius);
    gl_Position = vec4((from + along * place.x + vec2(-along.y, along.x) * place.y) * 2.0 / pixels, 0.0, 1.0);
  }`;

const fragmentShader = /* glsl */ `
  uniform bool isEdge;
  varying vec4 colour;
  varying vec3 place;
  flat varying vec3 form;
  void main() {
    float shape = form.x, radius = form.z;
    vec2 at = vec2(place.x - clamp(place.x, 0.0, form.y), place.y), far = abs(at);
    float outside = length(at) - radius;
    if (shape == 1.0) outside = max(0.4 * at.x + 0.917 * far.y - 0.4 * radius, -at.x - 0.8 * radius);
    if (shape == 3.0) outside = max(far.x, far.y) - 0.9 * radius;
    if (shape == 4.0) outside = 0.707 * (far.x + far.y) - 0.9 * radius;
    if (shape == 5.0) outside = abs(outside) - 1.1;
    float rim = shape > 1.0 && shape < 5.0 ? clamp(outside + 0.3 * radius + 0.5, 0.0, 1.0) : 0.0;
    gl_FragColor = isEdge
      ? vec4(0.04, 0.07, 0.11, 0.7 * colour.a * colour.a * clamp(min(1.5, 0.3 + radius) - outside, 0.0, 1.0))
      : vec4(mix(colour.rgb, vec3(1.0), rim), colour.a * clamp(0.5 - outside, 0.0, 1.0));
  }`;

const stride = 13;
const endlessRoom = 1e6;
const pixels = { value: new Vector2() };
const colours = new Map<string, number[]>();

function channelsOf(colour: string): number[] {
  const { r, g, b } = new Color(colour).getRGB({ r: 0, g: 0, b: 0 }, SRGBColorSpace);
  colours.set(colour, [r, g, b]);
  return [r, g, b];
}

function geometryOf(buffer: InstancedInterleavedBuffer): InstancedBufferGeometry {
  const geometry = new InstancedBufferGeometry();
  const quad = new Float32Array([-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0]);
  geometry.setIndex([0, 1, 2, 0, 2, 3]).setAttribute("position", new BufferAttribute(quad, 3));
  for (const [i, name] of ["start", "end", "paint", "room"].entries())
    geometry.setAttribute(name, new InterleavedBufferAttribute(buffer, name === "room" ? 1 : 4, 4 * i));
  return geometry;
}

/** Two draw calls, however much it holds. What is drawn later lies on top. */
export class Plot extends Group {
  private buffer = new InstancedInterleavedBuffer(new Float32Array(256 * stride), stride);
  private geometry = geometryOf(this.buffer);
  private readonly meshes: Mesh[];
  private used = 0;

  /** One of a higher `order` lies on top. */
  constructor(order: number) {
    super();
    const settings = { vertexShader, fragmentShader, transparent: true, depthTest: false, depthWrite: false };
    this.meshes = [true, false].map((isEdge, i) => {
      const uniforms = { pixels, isEdge: { value: isEdge } };
      const material = new ShaderMaterial({ ...settings, uniforms, side: DoubleSide, forceSinglePass: true });
      const mesh = new Mesh(this.geometry, material);
      mesh.onBeforeRender = () => pixels.value.set(innerWidth, innerHeight);
      return Object.assign(mesh, { frustumCulled: false, renderOrder: 200 + 2 * order + i });
    });
    this.add(...this.meshes);
    this.flush();
  }

  line(points: Triple[], style: Style): void {
    for (const [i, point] of points.entries()) if (i > 0) this.put(points[i - 1] ?? point, point, shapes.line, style);
  }

  arrow(at: Triple, towards: Triple, style: Style): void {
    this.put(at, towards, shapes.arrow, style);
  }

  dot(at: Triple, shape: Shape, style: Style): void {
    this.put(at, at, shapes[shape], style);
  }

  /** Shows what was drawn since the last call. */
  flush(): void {
    this.geometry.instanceCount = this.used;
    this.visible = this.used > 0;
    this.buffer.clearUpdateRanges();
    this.buffer.addUpdateRange(0, stride * this.used);
    this.buffer.needsUpdate = true;
    this.used = 0;
  }

  private put(start: Triple, end: Triple, shape: number, { colour, radius, opacity = 1, room }: Style): void {
    if (this.used === this.buffer.count) this.grow();
    const [{ array }, at] = [this.buffer, stride * this.used++];
    array.set(start, at);
    array[at + 3] = radius;
    array.set(end, at + 4);
    array[at + 7] = shape;
    array.set(colours.get(colour) ?? channelsOf(colour), at + 8);
    array[at + 11] = opacity;
    array[at + 12] = room ?? endlessRoom;
  }

  private grow(): void {
    const numbers = new Float32Array(2 * this.buffer.array.length);
    numbers.set(this.buffer.array);
    this.buffer = new InstancedInterleavedBuffer(numbers, stride);
    this.geometry.dispose();
    this.geometry = geometryOf(this.buffer);
    for (const mesh of this.meshes) mesh.geometry = this.geometry;
  }
}

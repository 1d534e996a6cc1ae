// Every road as a plain strip, wherever no tile is. Beyond the vehicles, its colour is the speed of its traffic.

import {
  BufferAttribute,
  BufferGeometry,
  Color,
  DataTexture,
  Group,
  MathUtils,
  Mesh,
  RedFormat,
  Vector2,
  type Vector3,
  Vector4,
} from "three";
import type { Pair, Tiling } from "../../engine.ts";
import type { Moment } from "../../playback.ts";
import type { Questions } from "../../talk.ts";
import { litMaterial, patch } from "../materials.ts";
import { Feed } from "../overlays/feed.ts";
import { speedScale } from "../speed-scale.ts";
import type { Layer, Sight, Stage } from "../stage.ts";
import { inLayer } from "../surfaces.ts";
import { colourFrom, vehicleReach } from "./footprint.ts";

const asphalt = 0x5f6672;
/** The numbers of one strip in the file. */
const stripSize = 8;
/** In metres. The strips of each such square are one draw call, which is skipped when it is out of sight. */
const blockSize = 8192;
const linksInRow = 1024;
const refreshMs = 2000;
const noTraffic = 255;

type Speeds = Questions["speeds"]["answer"];

/** For each ten km/h. */
const speedColours = Array.from({ length: 10 }, (_, tens) =>
  speedScale.reduce((colour, { kmh, colour: next }, i) => {
    const share = MathUtils.inverseLerp(speedScale[i - 1]?.kmh ?? -1, kmh, 10 * tens);
    return colour.lerp(new Color(next), MathUtils.clamp(share, 0, 1));
  }, new Color()),
);

const vertexCode = /* glsl */ `
  // However far away, a strip is most of a pixel wide.
  vec4 seen = modelViewMatrix * vec4(position, 1.0);
  float pixel = (projectionMatrix * seen).w / focalLength;
  transformed.xy += strip.xy * max(1.0, 0.8 * pixel / max(length(strip.xy), 1e-3));
  vTilePlace = transformed.xy * tileGrid.z - tileGrid.xy;
  int link = int(strip.z);
  int tens = int(255.0 * texelFetch(speeds, ivec2(link % ${linksInRow}, link / ${linksInRow}), 0).r + 0.5);
  vTraffic = tens == ${noTraffic} ? vec4(0.0) : vec4(speedColours[tens], 1.0);
  vAhead = -seen.z;`;

const fragmentCode = /* glsl */ `
  if (texelFetch(tiles, clamp(ivec2(vTilePlace), ivec2(0), textureSize(tiles, 0) - 1), 0).r > 0.5) discard;
  float coloured = vTraffic.a * smoothstep(colourRange.x, colourRange.y, vAhead);
  diffuseColor.rgb *= 1.0 - coloured;
  totalEmissiveRadiance += coloured * vTraffic.rgb;`;

/** Each corner has a point of the road's inner edge, and in `strip` its way from there and its link. */
function geometryOf(file: ArrayBuffer, starts: number[]): BufferGeometry {
  const [numbers, links] = [new Float32Array(file), new Uint32Array(file)];
  const list = () => new Float32Array(12 * starts.length);
  const [positions, normals, strips, indices] = [list(), list(), list(), new Uint32Array(6 * starts.length)];
  const across = new Vector2();
  starts.forEach((at, i) => {
    const read = (offset: number) => numbers[at + offset] ?? 0;
    across.set(read(1) - read(4), read(3) - read(0)).setLength(read(6));
    for (let corner = 0, to = 12 * i; corner < 4; corner++, to += 3) {
      for (let axis = 0; axis < 3; axis++) positions[to + axis] = read(3 * (corner % 2) + axis);
      normals[to + 2] = 1;
      if (corner > 1) across.toArray(strips, to);
      strips[to + 2] = links[at + 7] ?? 0;
    }
    (read(6) > 0 ? [0, 1, 3, 0, 3, 2] : [0, 3, 1, 0, 2, 3]).forEach(
      (corner, k) => (indices[6 * i + k] = 4 * i + corner),
    );
  });
  return new BufferGeometry()
    .setAttribute("position", new BufferAttribute(positions, 3))
    .setAttribute("normal", new BufferAttribute(normals, 3))
    .setAttribute("strip", new BufferAttribute(strips, 3))
    .setIndex(new BufferAttribute(indices, 1));
}

function bytesTexture(width: number, height: number, value: number): DataTexture {
  const texture = new DataTexture(new Uint8Array(width * height).fill(value), width, height, RedFormat);
  return Object.assign(texture, { needsUpdate: true });
}

export class FarRoads extends Group implements Layer {
  private readonly tiling: Tiling;
  private readonly feed: Feed<Speeds>;
  private readonly uniforms;
  private shown?: Speeds;

  constructor(stage: Stage, tiling: Tiling) {
    super();
    const { first, last, size } = (this.tiling = tiling);
    this.feed = new Feed(stage, () => stage.engine.ask("speeds", {}), refreshMs);
    this.uniforms = {
      tiles: { value: bytesTexture(last[0] - first[0] + 1, last[1] - first[1] + 1, 0) },
      tileGrid: { value: new Vector4(...first, 1 / size) },
      speeds: { value: bytesTexture(linksInRow, 1, noTraffic) },
      speedColours: { value: speedColours },
      colourRange: { value: new Vector2() },
      focalLength: { value: 1 },
    };
    stage.awaiting(stage.engine.file("/scenery/roads").then(this.build.bind(this)));
  }

  /** Leaves out what lies in these tiles. */
  giveWayTo(places: Pair[]): void {
    const [{ first }, texture] = [this.tiling, this.uniforms.tiles.value];
    const texels = (texture.image.data as Uint8Array).fill(0);
    for (const [column, row] of places) texels[(row - first[1]) * texture.image.width + column - first[0]] = 255;
    texture.needsUpdate = true;
  }

  show(moment: Moment, _eye: Vector3, sight?: Sight): void {
    if (!sight) return;
    const { camera, heightInPixels } = sight;
    const reach = vehicleReach(sight);
    const seesBeyond = camera.far > reach && this.children.length > 0;
    this.uniforms.focalLength.value = (heightInPixels * camera.projectionMatrix.elements[5]) / 2;
    this.uniforms.colourRange.value.set(colourFrom, 1).multiplyScalar(seesBeyond ? reach : 2 * camera.far);
    if (seesBeyond) this.feed.refresh(moment);
    if (this.feed.answer && this.feed.answer !== this.shown) this.colour((this.shown = this.feed.answer));
  }

  release(): void {
    for (const texture of [this.uniforms.tiles, this.uniforms.speeds]) texture.value.dispose();
  }

  private colour({ links }: Speeds): void {
    const texture = this.uniforms.speeds.value;
    const texels = texture.image.data as Uint8Array;
    for (let link = 0; link < links.length; link++)
      texels[link] = links[link] === "-" ? noTraffic : Number(links[link]);
    texture.needsUpdate = true;
  }

  private build(file: ArrayBuffer): void {
    const [numbers, links] = [new Float32Array(file), new Uint32Array(file)];
    this.uniforms.speeds.value.dispose();
    this.uniforms.speeds.value = bytesTexture(linksInRow, 1 + Math.floor((links.at(-1) ?? 0) / linksInRow), noTraffic);
    const material = patch(litMaterial({ color: asphalt, ...inLayer(-1) }), "far roads", (shader) => {
      Object.assign(shader.uniforms, this.uniforms);
      const varyings = "varying vec2 vTilePlace;\nvarying vec4 vTraffic;\nvarying float vAhead;";
      shader.vertexShader = `${varyings}
        attribute vec3 strip;
        uniform sampler2D speeds;
        uniform vec3 speedColours[10];
        uniform vec4 tileGrid;
        uniform float focalLength;
        ${shader.vertexShader}`.replace("#include <begin_vertex>", `$&${vertexCode}\n`);
      shader.fragmentShader = `${varyings}
        uniform sampler2D tiles;
        uniform vec2 colourRange;
        ${shader.fragmentShader}`.replace("#include <emissivemap_fragment>", `$&${fragmentCode}\n`);
    });
    const starts = Array.from({ length: numbers.length / stripSize }, (_, i) => stripSize * i);
    const line = (at: number) => Math.floor((numbers[at] ?? 0) / blockSize);
    for (const block of Map.groupBy(starts, (at) => 65536 * line(at) + line(at + 1)).values())
      this.add(Object.assign(new Mesh(geometryOf(file, block), material), { receiveShadow: true }));
  }
}

// The textures of streets. They go by place, so surfaces that overlap show as one and need no coordinates.

import { DataTexture, LinearFilter, LinearMipmapLinearFilter, type Material, RepeatWrapping, RGFormat } from "three";
import { patch } from "./materials.ts";

const size = 128;
/** In metres. Every pattern repeats within it, so that its coordinates can be kept small. */
const period = 96;

/** From 0 to 1. */
function hash(x: number, y: number): number {
  const bits = Math.imul(Math.imul(x + 1, 0x9e3779b1) ^ Math.imul(y + 1, 0x85ebca6b), 0x2c1b3c6d);
  return (Math.imul(bits ^ (bits >>> 15), 0x297a2d39) >>> 8) / 2 ** 24;
}

/** Smooth noise with this many `cells` across the texture. */
function cloud(x: number, y: number, cells: number): number {
  const [u, v] = [(x * cells) / size, (y * cells) / size];
  const ease = (at: number) => (at % 1) ** 2 * (3 - 2 * (at % 1));
  const corner = (i: number, j: number) =>
    hash((Math.floor(u) + i) % cells, ((Math.floor(v) + j) % cells) + 64 * cells);
  const row = (j: number) => corner(0, j) + (corner(1, j) - corner(0, j)) * ease(u);
  return row(0) + (row(1) - row(0)) * ease(v);
}

/** Grit in red, and blotches in green. */
function makeNoise(): DataTexture {
  const texels = new Uint8Array(2 * size * size);
  for (let i = 0; i < size * size; i++) {
    const [x, y] = [i % size, Math.floor(i / size)];
    texels[2 * i] = 255 * hash(x, y);
    texels[2 * i + 1] = 255 * (0.45 * cloud(x, y, 8) + 0.33 * cloud(x, y, 16) + 0.22 * cloud(x, y, 32));
  }
  return Object.assign(new DataTexture(texels, size, size, RGFormat), {
    wrapS: RepeatWrapping,
    wrapT: RepeatWrapping,
    magFilter: LinearFilter,
    minFilter: LinearMipmapLinearFilter,
    generateMipmaps: true,
    needsUpdate: true,
  });
}
const noise = { value: makeNoise() };

const functions = /* glsl */ `
uniform sampler2D finishNoise;
varying vec2 vFinishPlace;
// Each is from -0.5 to 0.5, and repeats every so many metres.
float grit(float metres) { return texture(finishNoise, vFinishPlace / metres).r - 0.5; }
float blotches(float metres) { return texture(finishNoise, vFinishPlace / metres).g - 0.5; }

// Joints and the shades of single slabs fade out before they are too small to be drawn.
float slabs(float metres) {
  vec2 at = vFinishPlace / metres;
  vec2 pixel = fwidth(at) + 1e-5;
  vec2 joint = min(0.025 / pixel, 1.0) * (1.0 - smoothstep(vec2(0.0), 0.012 + pixel, 0.5 - abs(fract(at) - 0.5)));
  float shade = texelFetch(finishNoise, ivec2(mod(floor(at), ${size}.0)), 0).r - 0.5;
  return (0.11 * shade - 0.3 * max(joint.x, joint.y)) * (1.0 - smoothstep(0.15, 0.6, max(pixel.x, pixel.y)));
}`;

/** How much lighter than its colour each finish is at a place. */
const finishes = {
  asphalt: "0.2 * grit(3.0) + 0.2 * blotches(96.0)",
  paint: "-0.3 * smoothstep(0.05, 0.45, blotches(12.0) + 0.5 * grit(3.0))",
  slabs: `slabs(${period / size}) + 0.08 * blotches(48.0)`,
  stone: "0.08 * grit(2.0) + 0.16 * blotches(12.0)",
  turf: "0.25 * grit(6.0) + 0.4 * blotches(24.0)",
};
export type Finish = keyof typeof finishes;

/** For a material that is `steady`. */
export function finish(material: Material, name: Finish): void {
  patch(material, `${name} finish`, (shader) => {
    shader.uniforms.finishNoise = noise;
    shader.vertexShader = `varying vec2 vFinishPlace;\n${shader.vertexShader}`.replace(
      "#include <fog_vertex>",
      // The shear by height keeps upright faces from streaking.
      `$&\nvec3 place = fromEye + mod(cameraPosition, ${period}.0);\nvFinishPlace = place.xy + ${name === "stone" ? "vec2(1.0, 2.0) * place.z" : "0.0"};`,
    );
    shader.fragmentShader = shader.fragmentShader
      .replace("#include <color_pars_fragment>", `$&\n${functions}\n`)
      .replace("#include <color_fragment>", `$&\ndiffuseColor.rgb *= 1.0 + ${finishes[name]};\n`);
  });
}

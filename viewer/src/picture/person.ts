// A person who faces along x. Even in full stride they stay within the engine's disc, whose radius is 0.22 m.

import { type BufferGeometry, Color, CylinderGeometry, Float32BufferAttribute, MeshLambertMaterial } from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { block, type Range, slab } from "./shapes.ts";

/** The choices for each part of a person. Their numbers share no factor, so that all of them combine. */
export const wardrobe = {
  top: [0xd9483b, 0x2f74c9, 0xf2b632, 0x2fa38a, 0xe9803a, 0xf4f4f0, 0x8a5bb8, 0xe07aa6, 0x27405f, 0x7db8e0, 0x8c2f39],
  legs: [0x2c3f63, 0x23262b, 0x4f6d99, 0x6d5c48, 0x555a63, 0xb9a98a, 0x33473b],
  skin: [0xf0c8a8, 0xd9a884, 0xc08a5e, 0x8d5a3b, 0x5e3b27],
  hair: [0x1d1a18, 0x4a3222, 0xb08a4a],
};
const parts = Object.keys(wardrobe);
const choices = Object.values(wardrobe);
export const outfits = choices.reduce((product, { length }) => product * length, 1);

const hip = 0.86;
const shoulder = 1.42;

/** `swing` says how far forward a point at some height is, with the left foot furthest ahead. */
function dressed(
  part: keyof typeof wardrobe,
  geometry: BufferGeometry,
  swing: (z: number) => number = () => 0,
): BufferGeometry {
  const positions = geometry.getAttribute("position");
  const values = Array.from({ length: positions.count }, (_, i) => [parts.indexOf(part), swing(positions.getZ(i))]);
  return geometry.setAttribute("limb", new Float32BufferAttribute(values.flat(), 2));
}

/** A square column that is wider at the top. */
function taper(y: number, [low, high]: Range, [bottom, top]: Range, depth = 1): BufferGeometry {
  const column = new CylinderGeometry(top / Math.SQRT2, bottom / Math.SQRT2, high - low, 4, 1, false, Math.PI / 4)
    .rotateX(Math.PI / 2)
    .scale(depth, 1, 1)
    .translate(0, y, (low + high) / 2)
    .toNonIndexed();
  column.computeVertexNormals();
  return column;
}

/** 1.72 m tall. */
export function buildPerson(): BufferGeometry {
  const limbs = [-1, 1].flatMap((side) => [
    dressed("legs", taper(0.068 * side, [0, hip], [0.085, 0.14]), (z) => 0.147 * side * (1 - z / hip)),
    dressed("top", taper(0.168 * side, [0.82, shoulder], [0.05, 0.075]), (z) => -0.125 * side * (shoulder - z)),
  ]);
  return mergeGeometries([
    ...limbs,
    dressed("top", taper(0, [hip, shoulder + 0.03], [0.28, 0.32], 0.65)),
    dressed("skin", slab([-0.07, 0.1], 0.16, [shoulder + 0.04, 1.67])),
    dressed("hair", slab([-0.1, 0.105], 0.18, [1.65, 1.72])),
    dressed("hair", block([-0.1, 0], [-0.09, 0.09], [1.53, 1.65])),
  ]);
}

/** Dresses and moves each copy, by the two numbers that stand in for its colour: see `pose`. */
export function personMaterial(): MeshLambertMaterial {
  const palette = choices.flat().map((colour) => new Color(colour));
  const starts = choices.map((_, i) => choices.slice(0, i).flat().length);
  const material = new MeshLambertMaterial();
  material.onBeforeCompile = (shader) => {
    shader.uniforms.palette = { value: palette };
    shader.vertexShader = `attribute vec2 limb;
      uniform vec3 palette[${palette.length}];
      const ivec4 starts = ivec4(${starts.join()});
      const ivec4 counts = ivec4(${choices.map(({ length }) => length).join()});
      ${shader.vertexShader}`.replace(
      "#include <begin_vertex>",
      `#include <begin_vertex>
      int part = int(limb.x);
      vColor.rgb = palette[starts[part] + int(instanceColor.r) % counts[part]];
      transformed.x += limb.y * instanceColor.g;`,
    );
  };
  return material;
}

/** `outfit` is a whole number below `outfits`. `stride` goes from -1 to 1, and is 0 with the feet together. */
export function pose(outfit: number, stride: number, target: Color): Color {
  return target.setRGB(outfit, stride, 0);
}

// The textures of the ground and the water. Each repeats without a seam, and holds four patterns that average one half.

import { DataTexture, LinearFilter, LinearMipmapLinearFilter, MathUtils, RepeatWrapping } from "three";

/** Of a point whose `u` and `v` run from 0 to 1. */
type Pattern = (u: number, v: number) => number;

const turn = 2 * Math.PI;

function chance(x: number, y: number, seed: number): number {
  const mixed = Math.imul(Math.imul(x + 1, 0x9e3779b1) ^ Math.imul(y + 1 + 977 * seed, 0x85ebca6b), 0xc2b2ae35);
  return (Math.imul(mixed ^ (mixed >>> 15), 0x27d4eb2f) >>> 8) / 2 ** 24;
}

/** Smooth noise from -0.5 to 0.5, with `cells` bumps each way. */
function noise(u: number, v: number, cells: number, seed: number): number {
  const [x, y] = [Math.floor(u * cells), Math.floor(v * cells)];
  const [east, north] = [(x + 1) % cells, (y + 1) % cells];
  const across = MathUtils.smoothstep(u * cells - x, 0, 1);
  const low = MathUtils.lerp(chance(x, y, seed), chance(east, y, seed), across);
  const high = MathUtils.lerp(chance(x, north, seed), chance(east, north, seed), across);
  return MathUtils.lerp(low, high, MathUtils.smoothstep(v * cells - y, 0, 1)) - 0.5;
}

/** Of scattered points: how far the nearest is, how much further the next, and a chance that goes with the nearest. */
function cell(u: number, v: number, cells: number, seed: number) {
  const found = { gap: 9, edge: 9, shade: 0 };
  for (let i = 0; i < 9; i++) {
    const x = Math.floor(u * cells) + (i % 3) - 1;
    const y = Math.floor(v * cells) + Math.floor(i / 3) - 1;
    const column = (x + cells) % cells;
    const row = (y + cells) % cells;
    const east = x + chance(column, row, seed) - u * cells;
    const north = y + chance(column, row, seed + 1) - v * cells;
    const gap = Math.sqrt(east * east + north * north);
    found.edge = Math.min(found.edge, Math.max(gap, found.gap));
    if (gap >= found.gap) continue;
    found.gap = gap;
    found.shade = chance(column, row, seed + 2) - 0.5;
  }
  found.edge -= found.gap;
  return found;
}

const patches =
  (seed: number): Pattern =>
  (u, v) =>
    0.62 * noise(u, v, 5, seed) + 0.4 * noise(u, v, 11, seed + 1) + 0.22 * noise(u, v, 23, seed + 2);

const grass: Pattern = (u, v) => 0.3 * noise(u, v, 13, 1) + 0.4 * noise(u, v, 47, 2) + 0.45 * noise(u, v, 113, 3);

const gravel: Pattern = (u, v) => {
  const { gap, shade } = cell(u, v, 44, 4);
  return (gap < 0.36 ? shade : 0) + 0.3 * noise(u, v, 9, 7) + 0.3 * noise(u, v, 97, 8);
};

const ripples: Pattern = (u, v) =>
  (0.14 + 0.25 * noise(u, v, 3, 9)) * Math.sin(turn * (13 * u + 5 * v + 1.6 * noise(u, v, 6, 10))) +
  0.3 * noise(u, v, 127, 11);

const slabs: Pattern = (u, v) => {
  const { edge, shade } = cell(u, v, 6, 12);
  return 0.03 + 0.55 * shade - 0.3 * (1 - MathUtils.smoothstep(edge, 0, 0.07)) + 0.22 * noise(u, v, 37, 15);
};

/** Waves from many sides, each of a whole number of crests: their slope along one axis, or with none their height. */
function swell(seed: number, axis?: 0 | 1): Pattern {
  const waves = Array.from({ length: 18 }, (_, i) => {
    const angle = 2.4 * (chance(i, 0, seed) - 0.3);
    const [east, north] = [Math.round((2 + 0.5 * i) * Math.cos(angle)), Math.round((2 + 0.5 * i) * Math.sin(angle))];
    const size = axis === undefined ? 1 : (axis === 0 ? east : north) / Math.hypot(east, north);
    return { east, north, size: 0.06 * size, phase: chance(i, 1, seed) };
  });
  return (u, v) => waves.reduce((sum, w) => sum + w.size * Math.sin(turn * (w.east * u + w.north * v + w.phase)), 0);
}

/** Each is made when it is first needed, and serves every site after that. */
function texture(texels: number, patterns: () => Pattern[]): () => DataTexture {
  let made: DataTexture | undefined;
  return () => {
    if (made) return made;
    const bytes = new Uint8ClampedArray(4 * texels ** 2);
    patterns().forEach((pattern, channel) => {
      for (let i = 0; i < texels ** 2; i++) {
        bytes[4 * i + channel] = 255 * (0.5 + pattern((i % texels) / texels, Math.floor(i / texels) / texels));
      }
    });
    made = new DataTexture(new Uint8Array(bytes.buffer), texels, texels);
    made.wrapS = made.wrapT = RepeatWrapping;
    made.magFilter = LinearFilter;
    made.minFilter = LinearMipmapLinearFilter;
    made.generateMipmaps = made.needsUpdate = true;
    return made;
  };
}

export const patchTexture = texture(128, () => [20, 30, 40, 50].map(patches));
export const grainTexture = texture(256, () => [grass, gravel, ripples, slabs]);
export const waveTexture = texture(128, () => [swell(1, 0), swell(1, 1), swell(2), swell(3)]);

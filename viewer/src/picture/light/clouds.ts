import { DataTexture, LinearFilter, LinearMipmapLinearFilter, MathUtils, RedFormat, RepeatWrapping } from "three";

const texels = 256;

function random(x: number, y: number, cells: number): number {
  const mixed = Math.imul(
    Math.imul((x % cells) + cells, 0x9e3779b1) ^ Math.imul((y % cells) + 7, 0x85ebca6b),
    0xc2b2ae35,
  );
  return (Math.imul(mixed ^ (mixed >>> 15), 0x27d4eb2f) >>> 8) / 2 ** 24;
}

function noise(x: number, y: number, cells: number): number {
  const [u, v] = [(x * cells) / texels, (y * cells) / texels];
  const [column, row] = [Math.floor(u), Math.floor(v)];
  const across = MathUtils.smoothstep(u, column, column + 1);
  const along = (at: number) => MathUtils.lerp(random(column, at, cells), random(column + 1, at, cells), across);
  return MathUtils.lerp(along(row), along(row + 1), MathUtils.smoothstep(v, row, row + 1));
}

/** How thick the cloud is, in a tile that repeats. Worked out once, so that a pixel of sky only looks it up. */
export function cloudTexture(): DataTexture {
  const thickness = new Uint8Array(texels ** 2).map((_, i) => {
    const [x, y] = [i % texels, Math.floor(i / texels)];
    return 255 * (0.54 * noise(x, y, 7) + 0.26 * noise(x, y, 15) + 0.13 * noise(x, y, 33) + 0.07 * noise(x, y, 71));
  });
  const texture = new DataTexture(thickness, texels, texels, RedFormat);
  texture.wrapS = texture.wrapT = RepeatWrapping;
  texture.magFilter = LinearFilter;
  texture.minFilter = LinearMipmapLinearFilter;
  texture.generateMipmaps = texture.needsUpdate = true;
  return texture;
}

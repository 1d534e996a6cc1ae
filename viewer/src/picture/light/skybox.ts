// The user's six images: east, west, up, down, north and south.

import { Color, CubeTexture, SRGBColorSpace, Vector3 } from "three";
import type { Triple } from "../../engine.ts";

/** WebGL 2 promises no larger cube map. */
const mostTexels = 2048;
const sampleTexels = 8;

/** For each face, the direction of a point that is `right` and `up` of its middle, each from -1 to 1. */
const faces: ((right: number, up: number) => Triple)[] = [
  (right, up) => [1, -right, up],
  (right, up) => [-1, right, up],
  (right, up) => [right, -up, 1],
  (right, up) => [right, up, -1],
  (right, up) => [right, 1, up],
  (right, up) => [-right, -1, up],
];

export interface Skybox {
  texture: CubeTexture;
  /** Its light on surfaces that face each of its faces. */
  sides: Color[];
}

/** Each face is a square of sRGB pixels, with alpha, row by row from the top. */
export function lightOfFaces(images: ArrayLike<number>[]): Color[] {
  const sides = faces.map((face) => ({ normal: new Vector3(...face(0, 0)), light: new Color(0), weight: 0 }));
  faces.forEach((face, index) => {
    const pixels = images[index] ?? [];
    const width = Math.sqrt(pixels.length / 4);
    for (let i = 0; i < width ** 2; i++) {
      const ray = new Vector3(...face((2 * (i % width) + 1) / width - 1, 1 - (2 * Math.floor(i / width) + 1) / width));
      const channel = (offset: number) => (pixels[4 * i + offset] ?? 0) / 255;
      const colour = new Color().setRGB(channel(0), channel(1), channel(2), SRGBColorSpace);
      for (const side of sides) {
        // The cosine, times the pixel's solid angle.
        const weight = Math.max(0, ray.dot(side.normal)) / ray.lengthSq() ** 2;
        side.light.add(colour.clone().multiplyScalar(weight));
        side.weight += weight;
      }
    }
  });
  return sides.map(({ light, weight }) => light.multiplyScalar(1 / weight));
}

function squared(image: ImageBitmap, texels: number): OffscreenCanvasRenderingContext2D {
  const context = new OffscreenCanvas(texels, texels).getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("The skybox could not be drawn.");
  context.imageSmoothingQuality = "high";
  context.drawImage(image, 0, 0, texels, texels);
  return context;
}

/** The images may differ in size, and need not be square. */
export async function loadSkybox(files: Promise<ArrayBuffer>[]): Promise<Skybox> {
  const images = await Promise.all(files.map(async (file) => createImageBitmap(new Blob([await file]))));
  const texels = Math.min(mostTexels, Math.max(...images.flatMap(({ width, height }) => [width, height])));
  const texture = new CubeTexture(images.map((image) => squared(image, texels).canvas));
  texture.colorSpace = SRGBColorSpace;
  texture.needsUpdate = true;
  const samples = images.map((image) => squared(image, sampleTexels).getImageData(0, 0, sampleTexels, sampleTexels));
  for (const image of images) image.close();
  return { texture, sides: lightOfFaces(samples.map(({ data }) => data)) };
}

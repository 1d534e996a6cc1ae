import { Color, type Texture, Vector3, Vector4 } from "three";

/** Uniforms that any shader may share. Colours are linear, and directions are the site's, with z up. */
export const ambience = {
  /** From 0 by day to 1 at night. */
  darkness: { value: 0 },
  /** Seconds of the run. */
  time: { value: 0 },
  /** Towards the sun, or at night the moon. */
  sunTowards: { value: new Vector3(0, 0, 1) },
  /** What white looks like when it faces that light and has no other. */
  sunColour: { value: new Color() },
  /** Likewise for level ground under the sky. */
  skyColour: { value: new Color() },
  /** Likewise for surfaces that face east, west, up, down, north and south. */
  skySides: { value: Array.from({ length: 6 }, () => new Color()) },
  /** A small copy of the sky, with mipmaps. */
  skyCube: { value: null as Texture | null },
  /** 1 if the sky shows in glossy surfaces, or else 0. */
  skyMirrored: { value: 1 },
  /** The light of street lamps, seen from above: see `StreetLamps`. */
  lampMap: { value: null as Texture | null },
  /** The point at the middle of that map, and 1 over its width. The last is 0 while no lamp is lit. */
  lampWindow: { value: new Vector4(0, 0, 0, 0) },
};

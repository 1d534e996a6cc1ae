import { Color } from "three";

/** An sRGB colour as a linear constant of a shader. */
export function ink(colour: number): string {
  const shares = new Color(colour).toArray().map((share) => share.toFixed(4));
  return `vec3(${shares.join(", ")})`;
}

/** How water of some depth changes what lies under it: how much of that shows, and the colour that hides the rest. */
export const depthColours = /* glsl */ `
vec3 clarityAt(float depth) { return exp(-depth * vec3(1.25, 0.5, 0.42)); }
vec3 waterColourAt(float depth) { return mix(${ink(0x1d6fa6)}, ${ink(0x35cfc4)}, exp(-0.36 * depth)); }`;

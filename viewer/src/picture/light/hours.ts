// The colours of the sky and of its light, by the height of the sun.

import { Color, MathUtils, Vector3 } from "three";
import type { Triple } from "../../engine.ts";

export const towardsMoon = new Vector3(0.45, -0.4, 0.8).normalize();

/** The sky's own colours are sRGB. Those of light are linear: what a white surface looks like in it. */
const keys = {
  /** The sine of the sun's elevation. */
  height: [-0.25, -0.1, 0, 0.1, 0.28, 0.6],
  zenith: [0x070d24, 0x141f4d, 0x35508f, 0x4877bd, 0x3c8ad6, 0x348ee0],
  horizon: [0x1d2c50, 0x4a4c7c, 0xc7a3b0, 0xe9d2c4, 0xd5e4ee, 0xcbe4f6],
  /** Of the horizon under the sun. */
  glow: [0x1d2c50, 0xb5655e, 0xff9a52, 0xffc27a, 0xfbecd0, 0xdcecf6],
  cloud: [0x2b3a60, 0x6a5578, 0xffb79a, 0xffe3c4, 0xfffaf0, 0xffffff],
  /** From the sun, or from the moon. */
  direct: [
    [0.05, 0.075, 0.14],
    [0.025, 0.035, 0.07],
    [1.5, 0.55, 0.16],
    [1.9, 1.02, 0.38],
    [1.35, 1.0, 0.56],
    [0.92, 0.79, 0.56],
  ],
  above: [
    [0.06, 0.09, 0.19],
    [0.13, 0.15, 0.29],
    [0.28, 0.26, 0.41],
    [0.32, 0.34, 0.5],
    [0.34, 0.42, 0.6],
    [0.34, 0.44, 0.63],
  ],
  below: [
    [0.04, 0.05, 0.09],
    [0.08, 0.08, 0.13],
    [0.22, 0.17, 0.18],
    [0.29, 0.24, 0.22],
    [0.38, 0.36, 0.31],
    [0.42, 0.41, 0.36],
  ],
} satisfies Record<string, number[] | Triple[]>;

export interface Hour extends Record<Exclude<keyof typeof keys, "height">, Color> {
  sun: Vector3;
  /** Towards what casts shadows: the sun, or once that has set, the moon. */
  source: Vector3;
  /** From 0 by day to 1 at night. */
  darkness: number;
}

function colourAt(height: number, colours: (number | Triple)[]): Color {
  const colour = new Color();
  colours.forEach((key, i) => {
    const share = MathUtils.inverseLerp(keys.height[i - 1] ?? -2, keys.height[i] ?? 0, height);
    const next = typeof key === "number" ? new Color(key) : new Color(...key);
    colour.lerp(next, i === 0 ? 1 : MathUtils.clamp(share, 0, 1));
  });
  return colour;
}

export function hourOf(towardsSun: Triple): Hour {
  const sun = new Vector3(...towardsSun);
  const at = (colours: (number | Triple)[]) => colourAt(sun.z, colours);
  // Direct light dies away on both sides of the moment at which shadows swing from the sun to the moon.
  const strength = sun.z > 0 ? MathUtils.smoothstep(sun.z, 0, 0.05) : MathUtils.smoothstep(-sun.z, 0, 0.1);
  return {
    sun,
    source: sun.z > 0 ? sun : towardsMoon,
    darkness: 1 - MathUtils.smoothstep(sun.z, -0.12, 0.1),
    zenith: at(keys.zenith),
    horizon: at(keys.horizon),
    glow: at(keys.glow),
    cloud: at(keys.cloud),
    direct: colourAt(sun.z > 0 ? sun.z : Math.min(sun.z, -0.1), keys.direct).multiplyScalar(strength),
    above: at(keys.above),
    below: at(keys.below),
  };
}

/** The light of the sky on surfaces that face east, west, up, down, north and south. */
export function sidesOf({ above, below, glow, horizon, sun }: Hour): Color[] {
  const wall = (sunward: number) =>
    above
      .clone()
      .lerp(below, 0.4)
      .lerp(horizon.clone().lerp(glow, (1 + sunward) / 2), 0.12);
  return [wall(sun.x), wall(-sun.x), above, below, wall(sun.y), wall(-sun.y)];
}

import { MathUtils, type Vector2Like } from "three";
import type { Pair, Tiling } from "../../engine.ts";

/** The column and row of the site's tile that is nearest to a point. */
export function tileAt({ size, first, last }: Tiling, { x, y }: Vector2Like): Pair {
  return [
    MathUtils.clamp(Math.floor(x / size), first[0], last[0]),
    MathUtils.clamp(Math.floor(y / size), first[1], last[1]),
  ];
}

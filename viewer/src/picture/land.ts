import { type BufferAttribute, MathUtils, type Mesh, type Vector3 } from "three";

/** The last of `count` rising values that is not above `value`, and how far that is towards the next. */
function locate(value: number, count: number, valueAt: (i: number) => number): [number, number] | undefined {
  if (value < valueAt(0) || value > valueAt(count - 1)) return undefined;
  let [low, high] = [0, count - 1];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (valueAt(middle) <= value) low = middle;
    else high = middle;
  }
  return [low, MathUtils.inverseLerp(valueAt(low), valueAt(high), value)];
}

/** The height of the land as it is drawn, or of the water over it. */
export class Land {
  private readonly tiles: { points: BufferAttribute; columns: number }[];
  private readonly water: number;

  constructor(tiles: Mesh[] = [], water = -Infinity) {
    this.water = water;
    this.tiles = tiles.map(({ geometry, userData }) => ({
      points: geometry.getAttribute("position") as BufferAttribute,
      columns: userData.columns as number,
    }));
  }

  /** Minus infinity where there is neither. */
  heightAt({ x, y }: Vector3): number {
    for (const { points, columns } of this.tiles) {
      const across = locate(x, columns, (i) => points.getX(i));
      const up = across && locate(y, points.count / columns, (i) => points.getY(i * columns));
      if (!up) continue;
      const [[column, east], [row, north]] = [across, up];
      const z = (i: number, j: number) => points.getZ((row + j) * columns + column + i);
      const corner = east >= north ? z(1, 0) : z(0, 1);
      const [more, less] = [Math.max(east, north), Math.min(east, north)];
      return Math.max(this.water, z(0, 0) + more * (corner - z(0, 0)) + less * (z(1, 1) - corner));
    }
    return this.water;
  }
}

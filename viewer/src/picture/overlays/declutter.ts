// Which labels there is room for.

export interface Spot {
  /** Tells one owner from another. */
  key: number;
  /** In pixels. */
  x: number;
  y: number;
  /** Lower ones come first. */
  rank: number;
}

const cell = { width: 48, height: 20 };

/** Keeps the best spot of each small cell of the picture, so that only a few are ever sorted or compared. */
export class Declutter {
  private readonly best = new Map<number, Spot>();

  offer(key: number, x: number, y: number, rank: number): void {
    const index = 1024 * Math.floor(y / cell.height) + Math.floor(x / cell.width);
    const spot = this.best.get(index);
    if (!spot) this.best.set(index, { key, x, y, rank });
    else if (rank < spot.rank) Object.assign(spot, { key, x, y, rank });
  }

  /** At most `most` of those offered since the last call, whose labels do not overlap. Each is centred on its spot. */
  choose(most: number, height: number, widthOf: (key: number) => number): Spot[] {
    const chosen: (Spot & { width: number })[] = [];
    for (const spot of [...this.best.values()].sort((a, b) => a.rank - b.rank)) {
      if (chosen.length === most) break;
      const width = widthOf(spot.key);
      const overlaps = (other: (typeof chosen)[number]) =>
        Math.abs(other.y - spot.y) < height && 2 * Math.abs(other.x - spot.x) < width + other.width;
      if (!chosen.some(overlaps)) chosen.push({ ...spot, width });
    }
    this.best.clear();
    return chosen;
  }
}

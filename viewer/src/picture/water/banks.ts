import { Box3, BufferGeometry, Float32BufferAttribute, type Material, Mesh, Vector3 } from "three";
import { freeboard } from "./cameras.ts";

const mostCells = 80_000;
const blockMetres = 40;

/** Every `step`th of `count` lines, and the last. */
function thinned(count: number, step: number): number[] {
  return [...Array.from({ length: Math.ceil((count - 1) / step) }, (_, i) => i * step), count - 1];
}

/** Coarser copies of the land above and below the water. In the water's passes, each stands in for all of the tiles. */
export class Banks {
  readonly above: Mesh;
  readonly below: Mesh;
  /** Between them they hold all the open water. */
  readonly pools: Box3[];

  constructor(tiles: Mesh[], level: number) {
    const cells = tiles.reduce((sum, { geometry }) => sum + geometry.getAttribute("position").count, 0);
    const step = Math.ceil(Math.sqrt(cells / mostCells));
    const lists = { position: [] as number[], normal: [] as number[], _blend: [] as number[] };
    const [dry, wet]: [number[], number[]] = [[], []];
    const pools = new Map<string, Box3>();
    const point = new Vector3();
    for (const { geometry, userData } of tiles) {
      const columns = userData.columns as number;
      const xs = thinned(columns, step);
      const ys = thinned(geometry.getAttribute("position").count / columns, step);
      const first = lists.position.length / 3;
      for (const [name, list] of Object.entries(lists)) {
        const from = geometry.getAttribute(name);
        for (const y of ys) {
          for (const x of xs) for (let i = 0; i < from.itemSize; i++) list.push(from.getComponent(y * columns + x, i));
        }
      }
      for (let cell = 0; cell < xs.length * (ys.length - 1); cell++) {
        if ((cell + 1) % xs.length === 0) continue;
        const [low, high] = [first + cell, first + cell + xs.length + 1];
        const corners = [low, low + 1, high, low, high, high - 1];
        const heights = corners.map((corner) => lists.position[3 * corner + 2] ?? 0);
        if (Math.max(...heights) > level) dry.push(...corners);
        if (Math.min(...heights) > level + freeboard) continue;
        wet.push(...corners);
        point.fromArray(lists.position, 3 * low).setZ(level);
        const block = `${Math.floor(point.x / blockMetres)} ${Math.floor(point.y / blockMetres)}`;
        const pool = pools.get(block) ?? new Box3();
        pools.set(
          block,
          pool.expandByPoint(point).expandByPoint(point.fromArray(lists.position, 3 * high).setZ(level)),
        );
      }
    }
    this.pools = [...pools.values()];

    const attributes = {
      position: new Float32BufferAttribute(lists.position, 3),
      normal: new Float32BufferAttribute(lists.normal, 3),
      _blend: new Float32BufferAttribute(lists._blend, 4),
    };
    const meshOf = (indices: number[]) => {
      const geometry = Object.assign(new BufferGeometry(), { attributes }).setIndex(indices);
      const mesh = new Mesh(geometry, tiles[0]?.material as Material);
      return Object.assign(mesh, { visible: false, receiveShadow: true, frustumCulled: false });
    };
    this.above = meshOf(dry);
    this.below = meshOf(wet);
  }
}

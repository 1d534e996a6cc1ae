import { Group, type Matrix4 } from "three";
import type { Copy, Instances } from "./instances.ts";

/**
 * Copies that may lean and roll, which the twelve numbers of a copy cannot say. Each has a list to itself, and so a
 * draw call, but they are few.
 */
export class Posed extends Group {
  private readonly pools = new Map<Instances, { twins: Instances[]; used: number }>();

  /** `axes` takes the copy's own axes to those of this group. */
  push(list: Instances, copy: Copy, axes: Matrix4): void {
    const pool = this.pools.get(list) ?? { twins: [], used: 0 };
    this.pools.set(list, pool);
    const twin = (pool.twins[pool.used++] ??= list.twin());
    if (!twin.parent) this.add(twin);
    axes.decompose(twin.position, twin.quaternion, twin.scale);
    twin.push({ ...copy, x: 0, y: 0, z: 0, heading: 0, a: 0 });
  }

  flush(): void {
    for (const pool of this.pools.values()) {
      for (const twin of pool.twins) twin.flush();
      pool.used = 0;
    }
  }
}

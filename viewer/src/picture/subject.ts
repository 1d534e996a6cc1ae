import { Box3, Vector3 } from "three";
import type { Mover } from "./any-mover.ts";

/** Whatever the camera follows. */
export interface Subject {
  centre: Vector3;
  radius: number;
  heading: number;
  /** Seconds by which the camera trails its turns. */
  lag: number;
}

/** Some movers, as one thing to follow. The first of them leads. */
export function subjectOf(movers: Mover[]): Subject | undefined {
  const [first] = movers;
  if (!first) return undefined;
  const box = new Box3().setFromPoints(movers.map(({ x, y, z, height }) => new Vector3(x, y, z + height / 2)));
  const length = Math.max(...movers.map((mover) => mover.length));
  return {
    centre: box.getCenter(new Vector3()),
    radius: Math.max(2.2 + 0.7 * length, 0.7 * length + 0.35 * box.getSize(new Vector3()).length()),
    heading: first.heading,
    // People sidestep, which would shake the picture.
    lag: first.kind === "walker" ? 1.5 : 0.6,
  };
}

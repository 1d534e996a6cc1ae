import { Box3, Matrix4, Vector3 } from "three";
import type { Site } from "../engine.ts";
import type { Moment } from "../playback.ts";
import { findCar } from "../rigid-motion.ts";
import type { Subject } from "./orbit.ts";

/** One car is seen from ahead and to its right, where its steering shows. Several are seen more from the front. */
const bearings = { one: -0.9, several: -0.45 };

/** Some cars, as something for the camera to follow. */
export function subjectOf(cars: number[], site: Site, moment: Moment): Subject | undefined {
  const box = new Box3();
  const [matrix, point] = [new Matrix4(), new Vector3()];
  let length = 0;
  for (const car of cars.toReversed()) {
    if (findCar(moment, car, matrix)) box.expandByPoint(point.setFromMatrixPosition(matrix));
    length = Math.max(length, site.carModels?.[site.cars?.[car]?.model ?? 0]?.length ?? 0);
  }
  if (box.isEmpty()) return undefined;
  const span = box.getSize(point).length();
  point.setFromMatrixColumn(matrix, 0);
  const bearing = Math.atan2(point.y, point.x) + (cars.length > 1 ? bearings.several : bearings.one);
  return {
    centre: box.getCenter(new Vector3()),
    radius: Math.max(1.1 * length, 0.7 * length + 0.35 * span),
    standpoint: new Vector3(Math.cos(bearing), Math.sin(bearing), 0.26).normalize(),
  };
}

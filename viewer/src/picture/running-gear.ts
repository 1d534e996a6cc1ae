import { BoxGeometry, type BufferGeometry, CylinderGeometry, Matrix4, Quaternion, Vector3 } from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { coloured } from "./parts.ts";

export const wheelColours = { tyre: 0x24262b, tread: 0x45484f, spoke: 0xd5d9de, mark: 0xffb020 };

const around = (count: number, part: (i: number) => BufferGeometry) =>
  Array.from({ length: count }, (_, i) => part(i).rotateY((2 * Math.PI * i) / count));

/** Of radius 1 and width 1, with its axle along y. One spoke is marked, so that the eye can follow it round. */
export function buildWheel(): BufferGeometry {
  const { tyre, tread, spoke, mark } = wheelColours;
  return mergeGeometries([
    coloured(new CylinderGeometry(0.97, 0.97, 0.96, 20), tyre),
    coloured(new CylinderGeometry(0.2, 0.2, 1.08, 8), spoke),
    ...around(10, () => coloured(new BoxGeometry(0.24, 1, 0.14).translate(0, 0, 0.925), tread)),
    ...around(5, (i) => coloured(new BoxGeometry(0.17, 1.03, 0.66).translate(0, 0, 0.33), i === 0 ? mark : spoke)),
  ]);
}

/** Of radius 1, from 0 to 1 along y. */
export const buildRod = () => new CylinderGeometry(1, 1, 1, 8).translate(0, 0.5, 0);

const alongRod = new Vector3(0, 1, 0);
const [span, size, turn] = [new Vector3(), new Vector3(), new Quaternion()];

/** Writes to `matrix` what stretches a rod, or anything shaped like one, between two points. */
export function stretch(from: Vector3, to: Vector3, radius: number, matrix = new Matrix4()): Matrix4 {
  size.set(radius, span.subVectors(to, from).length(), radius);
  return matrix.compose(from, turn.setFromUnitVectors(alongRod, span.normalize()), size);
}

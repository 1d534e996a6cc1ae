// Two-wheelers with a person on them. They are drawn in metres, and then fitted to the unit box.

import {
  Box3,
  BoxGeometry,
  type BufferAttribute,
  type BufferGeometry,
  SphereGeometry,
  TorusGeometry,
  Vector3,
} from "three";
import type { Parts } from "./models.ts";
import { disc, profile, type Range, slab } from "./shapes.ts";

/** A square bar through points of x and z, `y` to the left of the middle. */
function rod(thickness: number, y: number, ...points: Range[]): BufferGeometry[] {
  return points.slice(1).map(([x, z], i) => {
    const [fromX, fromZ] = points[i] ?? [x, z];
    return new BoxGeometry(Math.hypot(x - fromX, z - fromZ) + thickness / 2, thickness, thickness)
      .rotateY(-Math.atan2(z - fromZ, x - fromX))
      .translate((x + fromX) / 2, y, (z + fromZ) / 2)
      .toNonIndexed();
  });
}

const tyre = (x: number, radius: number) =>
  new TorusGeometry(radius - 0.03, 0.03, 4, 12)
    .rotateX(Math.PI / 2)
    .translate(x, 0, radius)
    .toNonIndexed();

const wheel = (x: number, radius: number, width: number) => disc(x, [-width / 2, width / 2], radius, [radius, radius]);

interface Posture {
  hip: Range;
  shoulder: Range;
  hands: Range;
  /** The knee and the foot of the left leg, then of the right. */
  legs: [Range, Range][];
}

/** The jacket takes the vehicle's colour. */
function ridden(machine: Parts, { hip, shoulder, hands, legs }: Posture): Parts {
  const [x, z] = shoulder;
  const torso = profile(
    0.36,
    [hip[0] - 0.11, hip[1]],
    [hip[0] + 0.11, hip[1] - 0.03],
    [x + 0.11, z],
    [x - 0.09, z + 0.06],
  );
  const arms = [-0.22, 0.22].flatMap((y) => rod(0.085, y, shoulder, hands));
  const helmet = new SphereGeometry(0.13, 8, 3, 0, 2 * Math.PI, 0, Math.PI / 2).rotateX(Math.PI / 2);
  return {
    ...machine,
    paint: [...machine.paint, torso, ...arms],
    cloth: legs.flatMap((leg, i) => rod(0.125, i === 0 ? 0.12 : -0.12, hip, ...leg)),
    skin: [slab([x - 0.04, x + 0.12], 0.16, [z + 0.04, z + 0.21])],
    white: [...(machine.white ?? []), helmet.translate(x + 0.04, 0, z + 0.19).toNonIndexed()],
  };
}

function fitted(parts: Parts): Parts {
  const all = Object.values(parts).flat();
  const box = new Box3();
  for (const part of all)
    box.union(new Box3().setFromBufferAttribute(part.getAttribute("position") as BufferAttribute));
  const [centre, size] = [box.getCenter(new Vector3()), box.getSize(new Vector3())];
  for (const part of all) part.translate(-centre.x, -centre.y, -box.min.z).scale(1 / size.x, 1 / size.y, 1 / size.z);
  return parts;
}

export function bike(): Parts {
  const machine = {
    paint: [
      ...rod(0.05, 0, [-0.55, 0.35], [-0.24, 0.8], [0.38, 0.84], [-0.08, 0.3], [-0.55, 0.35]),
      ...rod(0.05, 0, [-0.08, 0.3], [-0.27, 0.9]),
    ],
    steel: rod(0.04, 0, [0.55, 0.35], [0.34, 1.02]),
    dark: [
      tyre(-0.55, 0.35),
      tyre(0.55, 0.35),
      slab([0.32, 0.36], 0.65, [1, 1.04]),
      slab([-0.4, -0.16], 0.14, [0.88, 0.92]),
    ],
    tailLight: [slab([-0.42, -0.36], 0.07, [0.76, 0.82])],
  };
  // prettier-ignore
  const legs: Posture["legs"] = [[[0.1, 0.8], [0.02, 0.42]], [[-0.04, 0.6], [-0.18, 0.2]]];
  return fitted(ridden(machine, { hip: [-0.26, 0.97], shoulder: [0, 1.38], hands: [0.34, 1.04], legs }));
}

/** The step-through kind, with a leg shield, a footboard and a box behind the seat. */
export function ebike(): Parts {
  const machine = {
    paint: [
      profile(0.34, [-0.84, 0.52], [-0.36, 0.22], [-0.08, 0.22], [-0.08, 0.66], [-0.84, 0.68]),
      profile(0.42, [0.3, 0.22], [0.38, 0.22], [0.5, 0.52], [0.66, 0.56], [0.46, 1], [0.36, 1]),
    ],
    steel: [
      ...rod(0.06, 0, [0.66, 0.24], [0.54, 0.55]),
      ...[-0.64, 0.66].map((x) => disc(x, [-0.06, 0.06], 0.24, [0.12, 0.12])),
    ],
    dark: [
      wheel(-0.64, 0.24, 0.1),
      wheel(0.66, 0.24, 0.1),
      slab([-0.1, 0.34], 0.38, [0.18, 0.25]),
      slab([-0.58, -0.06], 0.3, [0.66, 0.76]),
      slab([0.35, 0.4], 0.7, [1.02, 1.06]),
    ],
    white: [slab([-0.9, -0.58], 0.38, [0.72, 1])],
    headlight: [slab([0.5, 0.58], 0.2, [0.8, 0.9])],
    tailLight: [slab([-0.87, -0.82], 0.24, [0.56, 0.65])],
  };
  // prettier-ignore
  const leg: [Range, Range] = [[0.14, 0.76], [0.16, 0.3]];
  return fitted(
    ridden(machine, { hip: [-0.26, 0.82], shoulder: [-0.14, 1.36], hands: [0.36, 1.06], legs: [leg, leg] }),
  );
}

/** The kind that is ridden standing up. */
export function scooter(): Parts {
  const machine = {
    paint: [slab([-0.55, 0.42], 0.2, [0.1, 0.16])],
    steel: rod(0.05, 0, [0.66, 0.14], [0.44, 1.14]).concat(rod(0.06, 0, [0.4, 0.14], [0.62, 0.34])),
    dark: [wheel(-0.66, 0.14, 0.07), wheel(0.66, 0.14, 0.07), slab([0.42, 0.46], 0.55, [1.12, 1.16])],
    tailLight: [slab([-0.78, -0.56], 0.09, [0.28, 0.32])],
  };
  // prettier-ignore
  const legs: Posture["legs"] = [[[0.06, 0.6], [0.08, 0.2]], [[-0.1, 0.58], [-0.24, 0.2]]];
  return fitted(ridden(machine, { hip: [-0.06, 0.98], shoulder: [0.02, 1.48], hands: [0.43, 1.16], legs }));
}

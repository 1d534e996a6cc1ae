// A person who faces along x, 1.72 m tall. Standing, they are within the engine's disc, whose radius is 0.22 m.

import type { BufferGeometry, Vector3 } from "three";
import { assemble, eachPiece, type Joint, jointed, type Parts, together } from "./parts.ts";
import { ball, block, level, limb, loft, sides, slab } from "./shapes.ts";

export const personHeight = 1.72;
const [ankle, knee, hip, wrist, shoulder] = [0.07, 0.47, 0.88, 0.86, 1.38];

/** A leg swings from the hip, and its knee comes forward as the foot is lifted. */
function legJoint({ z }: Vector3): Joint {
  if (z > (knee + hip) / 2) return ["fixed", 0, 0, 0];
  return z > (ankle + knee) / 2 ? ["stride", 0.55, 0.6, 1.5] : ["stride", 1, 1, 0];
}

/** An arm swings against the leg of its side. */
const armJoint = ({ z }: Vector3): Joint => ["stride", -1.05 * Math.max(0, shoulder - z), 0, 0];

const moving = (parts: Parts, jointAt: (point: Vector3) => Joint) =>
  eachPiece(parts, (piece) => jointed(piece, jointAt));

/** Things that only some people have. */
const extras = (): Parts[] => [
  { hair: [loft(level([-0.14, -0.03], 0.1, 1.33), level([-0.135, 0.02], 0.118, 1.6))] },
  { paint: [loft(level([-0.2, -0.08], 0.09, 1.02), level([-0.17, -0.08], 0.085, 1.36))] },
  { legs: [limb([0, 0, 0.58], [0, 0, 0.93], [0.2, 0.135], 8)] },
];

function limbs(side: number): Parts {
  const [legY, armY] = [0.075 * side, 0.175 * side];
  const leg = {
    legs: [
      limb([0, legY, ankle], [0, legY, knee], [0.048, 0.064]),
      limb([0, legY, knee], [0, legY, hip], [0.064, 0.08]),
    ],
    dark: [block([-0.07, 0.14], [legY - 0.045, legY + 0.045], [0, ankle + 0.01])],
  };
  const arm = {
    top: [limb([0, armY, wrist + 0.06], [0, 0.165 * side, shoulder], [0.036, 0.05])],
    skin: [limb([0, armY, wrist - 0.06], [0, armY, wrist + 0.06], [0.03, 0.036], 4)],
  };
  return together(moving(leg, legJoint), moving(arm, armJoint));
}

export function buildPerson(): BufferGeometry {
  const trunk = [level([-0.09, 0.09], 0.135, 0.9), level([-0.1, 0.105], 0.15, 1.3), level([-0.06, 0.06], 0.14, 1.42)];
  return assemble(
    together(
      {
        top: [loft(...trunk)],
        legs: [slab([-0.08, 0.08], 0.27, [0.8, 0.9])],
        skin: [ball([0.01, 0, 1.56], [0.115, 0.108, 0.14])],
        hair: [ball([0, 0, 0], [0.132, 0.122, 0.14], 0.5).rotateY(-0.45).translate(-0.003, 0, 1.58)],
      },
      ...sides.map(limbs),
      ...extras().map((parts, i) => moving(parts, () => ["extra", i, 0, 0])),
    ),
  );
}

export function buildFarPerson(): BufferGeometry {
  const legs = sides.map((side) => block([-0.07, 0.07], [0.075 * side - 0.06, 0.075 * side + 0.06], [0, hip]));
  return assemble(
    together(moving({ legs }, legJoint), {
      top: [slab([-0.11, 0.11], 0.38, [hip, 1.44])],
      skin: [slab([-0.1, 0.11], 0.2, [1.44, 1.63])],
      hair: [slab([-0.12, 0.11], 0.22, [1.63, personHeight])],
    }),
  );
}

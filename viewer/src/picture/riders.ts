// Two-wheelers with a person on them, in metres.

import { type BufferGeometry, TorusGeometry, Vector3 } from "three";
import type { Triple } from "../engine.ts";
import { eachPiece, type Joint, jointed, type Parts, together } from "./parts.ts";
import { ball, block, disc, limb, pair, profile, type Range, sides, slab } from "./shapes.ts";

const at = ([x, z]: Range, y: number): Triple => [x, y, z];

/** A tube through points of x and z, in the middle of the width. */
function tube(radius: number, ...points: Range[]): BufferGeometry[] {
  return points.slice(1).map((point, i) => limb(at(points[i] ?? point, 0), at(point, 0), [radius, radius], 4));
}

/** The one ahead of the middle steers. */
function wheel(x: number, radius: number, tyre: number, spoke: number): Parts {
  const ring = new TorusGeometry(radius - tyre, tyre, 4, 12).rotateX(Math.PI / 2).toNonIndexed();
  const spokes = [0, 1, 2].map((i) =>
    slab([tyre - radius, radius - tyre], spoke, [-spoke / 2, spoke / 2]).rotateY((Math.PI * i) / 3),
  );
  return eachPiece({ dark: [ring], steel: [...spokes, disc(0, [-tyre, tyre], 0, 0.2 * radius, 6)] }, (piece) =>
    jointed(piece.translate(x, 0, radius), () => [x > 0 ? "fork" : "wheel", x, radius, radius]),
  );
}

interface Posture {
  hip: Range;
  shoulder: Range;
  hands: Range;
  /** The knee and the ankle of the left leg, then of the right if that differs. */
  legs: [Range, Range][];
  /** How far the feet are from the middle. */
  stance: number;
  /** The radius of the circle that the feet go round. */
  crank?: number;
}

function legOf({ hip, legs, stance, crank = 0 }: Posture, side: number): Parts {
  const [knee, ankle] = (side > 0 ? legs[0] : legs.at(-1)) ?? [hip, hip];
  const [top, middle, bottom] = [at(hip, 0.09 * side), at(knee, (stance + 0.02) * side), at(ankle, stance * side)];
  // The knee mostly rises and falls.
  const moves: [Triple, Joint][] = [
    [top, ["fixed", 0, 0, 0]],
    [middle, ["pedal", 0, 0.7 * side * crank, 0.35 * side * crank]],
    [bottom, ["pedal", 0, side * crank, side * crank]],
  ];
  const nearest = (point: Vector3): Joint => {
    const away = ([place]: [Triple, Joint]) => point.distanceTo(new Vector3(...place));
    return moves.reduce((best, move) => (away(move) < away(best) ? move : best))[1];
  };
  const [x, y, z] = bottom;
  const leg = {
    legs: [limb(top, middle, [0.09, 0.07]), limb(middle, bottom, [0.07, 0.05])],
    dark: [block([x - 0.07, x + 0.15], [y - 0.045, y + 0.045], [z - 0.07, z + 0.01])],
  };
  return eachPiece(leg, (piece) => jointed(piece, nearest));
}

function rider(posture: Posture, helmet: "white" | "paint"): Parts {
  const { hip, shoulder, hands } = posture;
  const [x, z] = [shoulder[0] + 0.05, shoulder[1] + 0.18];
  const elbow: Range = [(shoulder[0] + hands[0]) / 2 - 0.03, (shoulder[1] + hands[1]) / 2 - 0.07];
  const arms = sides.flatMap((side) => [
    limb(at([shoulder[0], shoulder[1] - 0.04], 0.17 * side), at(elbow, 0.23 * side), [0.055, 0.045]),
    limb(at(elbow, 0.23 * side), at(hands, 0.22 * side), [0.045, 0.04]),
  ]);
  const trunk = limb(at([hip[0], hip[1] - 0.04], 0), at([shoulder[0], shoulder[1] + 0.03], 0), [0.115, 0.13], 6);
  return together(
    {
      top: [trunk.scale(1, 1.45, 1), ...arms],
      skin: [
        ball([x, 0, z], [0.115, 0.105, 0.125]),
        ...pair([hands[0] - 0.04, hands[0] + 0.05], [0.18, 0.26], [hands[1] - 0.04, hands[1] + 0.04]),
      ],
      [helmet]: [ball([x - 0.01, 0, z + 0.02], [0.145, 0.125, 0.135], 0.5)],
    },
    ...sides.map((side) => legOf(posture, side)),
  );
}

export function bike(): Parts {
  const machine: Parts = {
    paint: [
      ...tube(0.032, [-0.55, 0.35], [-0.24, 0.8], [0.38, 0.84], [-0.08, 0.3], [-0.55, 0.35]),
      ...tube(0.032, [-0.08, 0.3], [-0.27, 0.9]),
    ],
    steel: [...tube(0.025, [0.55, 0.35], [0.34, 1.02]), disc(-0.08, [-0.06, 0.06], 0.3, 0.09, 8)],
    dark: [slab([0.325, 0.355], 0.65, [1.01, 1.04]), slab([-0.4, -0.16], 0.14, [0.88, 0.92])],
    headlight: [slab([0.4, 0.47], 0.08, [0.88, 0.96])],
    tailLight: [slab([-0.42, -0.34], 0.08, [0.76, 0.84])],
    indicator: pair([0.31, 0.37], [0.28, 0.33], [1, 1.05]),
  };
  // prettier-ignore
  const posture: Posture = { hip: [-0.26, 0.98], shoulder: [-0.02, 1.37], hands: [0.34, 1.04], legs: [[[0.08, 0.74], [-0.1, 0.37]]], stance: 0.12, crank: 0.16 };
  return together(machine, wheel(-0.55, 0.35, 0.032, 0.018), wheel(0.55, 0.35, 0.032, 0.018), rider(posture, "white"));
}

/** The step-through kind, with a leg shield, a footboard and a box behind the seat. */
export function ebike(): Parts {
  const machine: Parts = {
    paint: [
      profile(0.32, [-0.84, 0.52], [-0.44, 0.46], [-0.32, 0.22], [-0.08, 0.22], [-0.08, 0.66], [-0.84, 0.68]),
      profile(0.4, [0.3, 0.22], [0.38, 0.22], [0.48, 0.52], [0.72, 0.54], [0.46, 1], [0.36, 1]),
    ],
    steel: tube(0.04, [0.66, 0.24], [0.54, 0.55]),
    dark: [
      slab([-0.1, 0.34], 0.38, [0.18, 0.25]),
      slab([-0.58, -0.06], 0.3, [0.66, 0.76]),
      slab([0.35, 0.4], 0.7, [1.02, 1.06]),
    ],
    white: [slab([-0.88, -0.58], 0.36, [0.7, 0.98])],
    headlight: [slab([0.5, 0.6], 0.2, [0.78, 0.9])],
    tailLight: [slab([-0.87, -0.82], 0.2, [0.56, 0.65])],
    indicator: [...pair([-0.87, -0.78], [0.11, 0.19], [0.56, 0.65]), ...pair([0.42, 0.5], [0.16, 0.25], [0.9, 0.97])],
  };
  // prettier-ignore
  const posture: Posture = { hip: [-0.26, 0.84], shoulder: [-0.14, 1.36], hands: [0.36, 1.06], legs: [[[0.14, 0.76], [0.13, 0.32]]], stance: 0.13 };
  return together(machine, wheel(-0.66, 0.24, 0.06, 0.045), wheel(0.66, 0.24, 0.06, 0.045), rider(posture, "white"));
}

/** The kind that is ridden standing up. */
export function scooter(): Parts {
  const machine: Parts = {
    paint: [slab([-0.52, 0.42], 0.22, [0.1, 0.16]), ...tube(0.035, [0.4, 0.14], [0.61, 0.36], [0.44, 1.14])],
    steel: tube(0.025, [0.66, 0.14], [0.61, 0.36]),
    dark: [slab([0.42, 0.46], 0.55, [1.12, 1.16]), ...tube(0.025, [-0.5, 0.14], [-0.58, 0.31], [-0.72, 0.31])],
    headlight: [slab([0.48, 0.55], 0.08, [0.98, 1.06])],
    tailLight: [slab([-0.79, -0.71], 0.09, [0.28, 0.35])],
    indicator: pair([0.41, 0.47], [0.26, 0.3], [1.11, 1.17]),
  };
  // prettier-ignore
  const posture: Posture = { hip: [-0.06, 0.98], shoulder: [0.02, 1.47], hands: [0.43, 1.16], legs: [[[0.08, 0.6], [0.08, 0.23]], [[-0.1, 0.58], [-0.26, 0.23]]], stance: 0.06 };
  return together(machine, wheel(-0.66, 0.14, 0.04, 0.03), wheel(0.66, 0.14, 0.04, 0.03), rider(posture, "white"));
}

export function motorcycle(): Parts {
  const machine: Parts = {
    paint: [
      ball([0.2, 0, 0.78], [0.3, 0.18, 0.15]),
      profile(0.26, [-0.95, 0.82], [-0.55, 0.62], [0, 0.58], [0, 0.7], [-0.55, 0.74]),
      profile(0.32, [0.5, 0.7], [0.76, 0.74], [0.72, 0.92], [0.52, 0.98]),
    ],
    glass: [profile(0.28, [0.54, 0.97], [0.7, 0.92], [0.52, 1.14])],
    steel: [
      ...tube(0.05, [0.78, 0.32], [0.48, 0.92]),
      ...sides.map((side) => limb([-0.1, 0.17 * side, 0.26], [-0.9, 0.19 * side, 0.44], [0.04, 0.06], 6)),
    ],
    grey: [slab([-0.25, 0.36], 0.3, [0.24, 0.62]), ...tube(0.05, [-0.78, 0.32], [-0.2, 0.4])],
    dark: [slab([-0.58, -0.05], 0.28, [0.7, 0.77]), slab([0.4, 0.44], 0.9, [0.95, 0.98])],
    headlight: [slab([0.7, 0.78], 0.2, [0.77, 0.89])],
    tailLight: [slab([-0.99, -0.9], 0.18, [0.75, 0.83])],
    indicator: [...pair([-0.97, -0.89], [0.11, 0.2], [0.72, 0.79]), ...pair([0.62, 0.7], [0.16, 0.26], [0.8, 0.87])],
  };
  // prettier-ignore
  const posture: Posture = { hip: [-0.3, 0.84], shoulder: [0, 1.2], hands: [0.41, 0.98], legs: [[[0.1, 0.7], [-0.12, 0.36]]], stance: 0.22 };
  return together(machine, wheel(-0.78, 0.32, 0.08, 0.045), wheel(0.78, 0.32, 0.07, 0.045), rider(posture, "paint"));
}

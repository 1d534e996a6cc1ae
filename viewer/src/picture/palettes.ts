import type { Kind } from "../engine.ts";

// prettier-ignore
export const paints = {
  red: 0xd83a2e, blue: 0x2b6fcf, yellow: 0xf4b82a, teal: 0x1fa392, orange: 0xee7d2e, sky: 0x7fbde6, green: 0x6aa84a,
  white: 0xf3f2ec, silver: 0xb4bcc6, navy: 0x24406b, wine: 0x8e2a3b, cream: 0xe6d5ac, charcoal: 0x3a3f48,
};
type Paint = keyof typeof paints;

const all = Object.keys(paints) as Paint[];
const some = (...names: Paint[]) => names.map((name) => all.indexOf(name));
const bright = some("red", "blue", "yellow", "teal", "orange", "sky", "green");

/** Indices in `paints`. */
export const paintsOf: Record<Kind | "pedestrian", number[]> = {
  car: some(...all, "white", "white", "red", "silver"),
  van: some("white", "white", "white", "silver", "yellow", "blue", "orange"),
  bus: some("red", "blue", "yellow", "teal"),
  truck: bright,
  motorcycle: bright,
  bike: bright,
  ebike: bright,
  scooter: bright,
  pedestrian: some(...all),
};

// prettier-ignore
export const carPaints = [
  0xe0562f, 0x2f74c9, 0xf2b632, 0xf4f4f0, 0x8c2f39, 0x7db8e0, 0x7a55b5, 0x27405f, 0x1fa392, 0xe07aa6, 0x9bc53d, 0x7a5238,
];

/** As CSS, the paint of the rigid-body car with this index, unless it looks like one of the traffic. */
export const colourOfCar = (index: number) =>
  `#${(carPaints[index % carPaints.length] ?? 0).toString(16).padStart(6, "0")}`;

/** The choices for each part of a person. Their numbers share no factor, so that all of them combine. */
export const wardrobe = {
  top: [0xd9483b, 0x2f74c9, 0xf2b632, 0x2fa38a, 0xe9803a, 0xf4f4f0, 0x8a5bb8, 0xe07aa6, 0x27405f, 0x7db8e0, 0x8c2f39],
  legs: [0x2c3f63, 0x2b2e35, 0x4f6d99, 0x6d5c48, 0x555a63, 0xc9b794, 0x33473b],
  skin: [0xf0c8a8, 0xe0b08c, 0xc8946a, 0x9a6642, 0x6b442c],
  hair: [0x221e1c, 0x5a3a24, 0xc79c50],
};

/** A whole number below 65536 that is one agent's own, and differs with `which`. */
export function trait(serial: number, which: number): number {
  const mixed = Math.imul(serial + 1 + 0x1000000 * which, 0x9e3779b1);
  return Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >>> 16;
}

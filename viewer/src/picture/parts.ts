// What models are made of, and how their parts are joined into one geometry. agent-material.ts draws the result.

import { type BufferGeometry, Color, Float32BufferAttribute, Vector3 } from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";

/** How a surface is shaded. From `farHead` on, the colour is each agent's own. */
// prettier-ignore
export const finishes = [
  "matt", "gloss", "metal", "glass", "litGlass", "headLamp", "tailLamp", "indicator",
  "farHead", "farTail", "paint", "top", "legs", "skin", "hair",
] as const;
export type Finish = (typeof finishes)[number];

const stuffs = {
  paint: ["paint", 0xffffff],
  /** The ends of a speck, which are painted by day and lamps at night. */
  farHead: ["farHead", 0xffffff],
  farTail: ["farTail", 0xffffff],
  top: ["top", 0xffffff],
  legs: ["legs", 0xffffff],
  skin: ["skin", 0xffffff],
  hair: ["hair", 0xffffff],
  glass: ["glass", 0x334a5e],
  litGlass: ["litGlass", 0x334a5e],
  dark: ["matt", 0x24272d],
  grey: ["matt", 0x565c66],
  wood: ["matt", 0xc79a62],
  steel: ["metal", 0xc3c9d0],
  white: ["gloss", 0xf3f2ec],
  solar: ["gloss", 0x24478f],
  sign: ["litGlass", 0xf2b632],
  headlight: ["headLamp", 0xfff6dc],
  tailLight: ["tailLamp", 0x7a1518],
  indicator: ["indicator", 0x9c6526],
} satisfies Record<string, [Finish, number]>;
export type Stuff = keyof typeof stuffs;
export type Parts = Partial<Record<Stuff, BufferGeometry[]>>;

/**
 * How a vertex moves, and what the three numbers that go with it mean:
 * - `wheel`, `steered` (at the side) and `fork` (in the middle): the x of the axle, then the radius twice.
 * - `pedal`: nothing, then how far it goes up and ahead with the left crank.
 * - `stride`: how far it goes ahead with its side's foot, then up and ahead as that foot is lifted.
 * - `extra`: which optional part it belongs to.
 */
export const joints = ["fixed", "wheel", "steered", "fork", "pedal", "stride", "extra"] as const;
export type Joint = [(typeof joints)[number], number, number, number];

const countOf = (geometry: BufferGeometry) => geometry.getAttribute("position").count;

function fill(geometry: BufferGeometry, name: string, value: number[]): BufferGeometry {
  const values = new Float32Array(value.length * countOf(geometry));
  for (let at = 0; at < values.length; at += value.length) values.set(value, at);
  return geometry.setAttribute(name, new Float32BufferAttribute(values, value.length));
}

export const coloured = (geometry: BufferGeometry, colour: number) =>
  fill(geometry, "color", new Color(colour).toArray());

export function jointed(geometry: BufferGeometry, jointAt: (point: Vector3) => Joint): BufferGeometry {
  const [positions, point] = [geometry.getAttribute("position"), new Vector3()];
  const values = Array.from({ length: positions.count }, (_, i) => {
    const [joint, ...numbers] = jointAt(point.fromBufferAttribute(positions, i));
    return [joints.indexOf(joint), ...numbers];
  });
  return geometry.setAttribute("joint", new Float32BufferAttribute(values.flat(), 4));
}

export function together(...all: Parts[]): Parts {
  const sum: Parts = {};
  for (const [stuff, pieces] of all.flatMap((parts) => Object.entries(parts))) {
    (sum[stuff as Stuff] ??= []).push(...pieces);
  }
  return sum;
}

export function eachPiece(parts: Parts, change: (piece: BufferGeometry) => unknown): Parts {
  for (const piece of Object.values(parts).flat()) change(piece);
  return parts;
}

export function assemble(parts: Parts): BufferGeometry {
  const pieces = Object.entries(parts).flatMap(([stuff, some]) => {
    const [finish, colour] = stuffs[stuff as Stuff];
    return some.map((piece) => {
      if (!piece.hasAttribute("joint")) fill(piece, "joint", [0, 0, 0, 0]);
      return fill(coloured(piece.deleteAttribute("uv"), colour), "finish", [finishes.indexOf(finish)]);
    });
  });
  return mergeGeometries(pieces);
}

/**
 * Fits an assembled model to the unit box: x and y from -0.5 to 0.5, and z from 0 to 1. Scaled by a vehicle's length,
 * width and height, it then covers exactly the engine's rectangle.
 */
export function fitted(model: BufferGeometry): BufferGeometry {
  model.computeBoundingBox();
  const [centre, size] = [new Vector3(), new Vector3()];
  model.boundingBox?.getCenter(centre);
  model.boundingBox?.getSize(size);
  const joint = model.getAttribute("joint");
  for (let i = 0; i < joint.count; i++) {
    joint.setXYZW(
      i,
      joint.getX(i),
      (joint.getY(i) - centre.x) / size.x,
      joint.getZ(i) / size.z,
      joint.getW(i) / size.x,
    );
  }
  return model.translate(-centre.x, -centre.y, size.z / 2 - centre.z).scale(1 / size.x, 1 / size.y, 1 / size.z);
}

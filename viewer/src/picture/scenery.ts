import {
  Box3,
  type Group,
  Mesh,
  MeshLambertMaterial,
  type MeshStandardMaterial,
  Vector3,
  type Vector3Tuple,
} from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import type { Glyph } from "./glyphs.ts";

export interface SignalHead {
  signal: number;
  group: number;
  /** The middle of its face. */
  position: Vector3Tuple;
  /** The way that the lamps face. */
  heading: number;
  /** The middle of its share of the stop line, or of the kerb. */
  bar: Vector3Tuple;
  barWidth: number;
  symbol: Glyph;
  /** Of a green that gives way. */
  permittedSymbol: Glyph;
  /** From one lamp to the next. */
  pitch: number;
  /** One that calls drivers up into a waiting area. */
  hasSign: boolean;
  countsDown: boolean;
}

export interface Scenery {
  model: Group;
  bounds: Box3;
  focus: Vector3;
  heads: SignalHead[];
  walkHeads: SignalHead[];
}

/** Material settings that keep a surface in front of those in lower layers, however far away they all are. */
export function inLayer(layer: number) {
  return { polygonOffset: layer !== 0, polygonOffsetFactor: Math.max(0, -layer / 2), polygonOffsetUnits: -4 * layer };
}

function restyle(mesh: Mesh): void {
  const { color, userData } = mesh.material as MeshStandardMaterial;
  const layer = userData.layer as number;
  mesh.material = new MeshLambertMaterial({ color, ...inLayer(layer) });
  mesh.receiveShadow = true;
  mesh.castShadow = layer === 0;
}

export async function loadScenery(file: ArrayBuffer): Promise<Scenery> {
  const { scene: model } = await new GLTFLoader().parseAsync(file, "");
  const extras = model.userData as Record<"low" | "high" | "focus", Vector3Tuple> &
    Pick<Scenery, "heads" | "walkHeads">;
  // glTF has y up. The viewer keeps the engine's axes, with z up.
  model.rotation.x = Math.PI / 2;
  model.traverse((part) => {
    if (part instanceof Mesh) restyle(part as Mesh);
  });
  const bounds = new Box3(new Vector3(...extras.low), new Vector3(...extras.high));
  return { model, bounds, focus: new Vector3(...extras.focus), heads: extras.heads, walkHeads: extras.walkHeads };
}

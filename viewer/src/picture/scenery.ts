import {
  Box3,
  type BufferGeometry,
  type Group,
  InstancedMesh,
  Mesh,
  type MeshStandardMaterial,
  Vector3,
  type Vector3Tuple,
} from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { type Copies, gatherCopies } from "./copies.ts";
import type { Glyph } from "./glyphs.ts";
import { lawnMaterial, type Shore, terrainMaterial } from "./ground/material.ts";
import { Land } from "./land.ts";
import { inLayer, restyle } from "./surfaces.ts";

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
  /** Where each street lamp's light comes from. */
  lamps: Vector3Tuple[];
  land: Land;
  /** The meshes of the terrain. */
  tiles: Mesh[];
  shore?: Shore;
  /** Their meshes are in `model`. */
  copies: Copies[];
  /** The ground of an endless plain, which goes along with the camera. */
  plain: Mesh[];
  hilly: boolean;
  /** It was made from a map, and so has a credit. */
  isMapped: boolean;
  /** Of the lines along courses. */
  coursePaint?: MeshStandardMaterial;
}

/** Only ground that is steeper than the sun is high can shade anything. */
function isSteep({ geometry }: Mesh): boolean {
  return geometry.getAttribute("normal").array.some((value, i) => i % 3 === 2 && value < 0.8);
}

export async function loadScenery(file: ArrayBuffer): Promise<Scenery> {
  const { scene: model, asset } = await new GLTFLoader().parseAsync(file, "");
  const extras = model.userData as Record<"low" | "high" | "focus", Vector3Tuple> &
    Pick<Scenery, "heads" | "walkHeads"> & { waterLevel: number | null; endless: boolean; lamps?: Vector3Tuple[] };
  // glTF has y up. The viewer keeps the engine's axes, with z up.
  model.rotation.x = Math.PI / 2;
  const tiles: Mesh[] = [];
  const instanced: InstancedMesh[] = [];
  model.traverse((part) => {
    if (!(part instanceof Mesh)) return;
    if ("columns" in part.userData) tiles.push(part as Mesh);
    else if (part instanceof InstancedMesh) instanced.push(part as InstancedMesh);
    else restyle(part as Mesh);
  });
  const lawn = model.getObjectByName("grass");
  if (lawn instanceof Mesh) lawn.material = lawnMaterial(inLayer(-2));
  const bounds = new Box3(new Vector3(...extras.low), new Vector3(...extras.high));
  const level = extras.waterLevel ?? undefined;
  // The first point of the land is out at the horizon.
  const farHeight = tiles[0]?.geometry.getAttribute("position").getZ(0) ?? Infinity;
  const shore = level === undefined ? undefined : { level, isSea: farHeight < level };
  const isMapped = asset.copyright !== undefined;
  // A map's cover lies between the land and the roads.
  const material = terrainMaterial(inLayer(isMapped ? -2 : -1), bounds, shore);
  for (const tile of tiles) Object.assign(tile, { material, receiveShadow: true, castShadow: isSteep(tile) });
  return {
    model,
    bounds,
    tiles,
    shore,
    isMapped,
    focus: new Vector3(...extras.focus),
    heads: extras.heads,
    walkHeads: extras.walkHeads,
    lamps: extras.lamps ?? [],
    land: new Land(tiles, level),
    copies: gatherCopies(instanced),
    plain: extras.endless ? tiles : [],
    coursePaint: (model.getObjectByName("course") as Mesh<BufferGeometry, MeshStandardMaterial> | undefined)?.material,
    hilly: tiles.length > 0 && !extras.endless,
  };
}

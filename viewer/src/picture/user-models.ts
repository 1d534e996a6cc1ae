// The user's own glTF files, made ready for instancing.

import {
  Box3,
  BufferAttribute,
  BufferGeometry,
  InstancedMesh,
  type Material,
  Matrix4,
  Mesh,
  MeshStandardMaterial,
  Vector3,
} from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import type { Kind, Triple } from "../engine.ts";
import { lit } from "./materials.ts";
import type { Stage } from "./stage.ts";

const fronts = ["+x", "-z", "-x", "+z"] as const;

/** Members of `/site.json`. */
export interface UserAssets {
  /** The axis of its file along which each of `models` faces. */
  modelFronts?: Partial<Record<Kind | "pedestrian", (typeof fronts)[number]>>;
  /** Each fills a box that stands on `base`. */
  buildings?: { model: string; base: Triple; heading: number; size: Triple }[];
}

/** One part for each material, fitted to a unit box: x ahead and y left from -0.5 to 0.5, z up from 0 to 1. */
export type UserModel = { geometry: BufferGeometry; material: Material }[];

const attributes = { position: 3, normal: 3, uv: 2, uv1: 2, color: 3 };

function relit(material: Material): Material {
  return material instanceof MeshStandardMaterial ? lit(material) : material;
}

/** As it is posed, in plain floats, with the attributes that every other such geometry has. */
function frozen(mesh: Mesh, placing: Matrix4): BufferGeometry {
  const { count } = mesh.geometry.getAttribute("position");
  const geometry = new BufferGeometry();
  for (const [name, width] of Object.entries(attributes)) {
    const given = mesh.geometry.hasAttribute(name) ? mesh.geometry.getAttribute(name) : undefined;
    const numbers = Float32Array.from({ length: count * width }, (_, i) =>
      given ? given.getComponent(Math.floor(i / width), i % width) : 1,
    );
    geometry.setAttribute(name, new BufferAttribute(numbers, width));
  }
  const point = new Vector3();
  const positions = geometry.getAttribute("position");
  for (let i = 0; i < count; i++) mesh.getVertexPosition(i, point).toArray(positions.array, 3 * i);
  const order = Array.from(mesh.geometry.index?.array ?? Array(count).keys());
  // A mirror turns the faces inside out.
  geometry.setIndex(placing.determinant() < 0 ? order.reverse() : order);
  if (!mesh.geometry.hasAttribute("normal") || "skeleton" in mesh) geometry.computeVertexNormals();
  return geometry.applyMatrix4(placing);
}

function placingsOf(mesh: Mesh): Matrix4[] {
  if (!(mesh instanceof InstancedMesh)) return [mesh.matrixWorld];
  const { array } = mesh.instanceMatrix;
  return Array.from({ length: mesh.count }, (_, i) =>
    new Matrix4().fromArray(array, 16 * i).premultiply(mesh.matrixWorld),
  );
}

export async function parseUserModel(file: ArrayBuffer, front: (typeof fronts)[number] = "+x"): Promise<UserModel> {
  const { scene } = await new GLTFLoader().parseAsync(file, "");
  scene.rotation.set(Math.PI / 2, (-fronts.indexOf(front) * Math.PI) / 2, 0);
  scene.updateMatrixWorld(true);
  const pieces = new Map<Material, BufferGeometry[]>();
  scene.traverse((part) => {
    if (!(part instanceof Mesh)) return;
    const mesh = part as Mesh<BufferGeometry, Material>;
    const ofMaterial = pieces.get(mesh.material) ?? [];
    pieces.set(mesh.material, ofMaterial);
    for (const placing of placingsOf(mesh)) ofMaterial.push(frozen(mesh, placing));
  });
  const model = [...pieces].map(([material, each]) => ({ geometry: mergeGeometries(each), material: relit(material) }));
  const box = new Box3();
  for (const { geometry } of model) {
    box.union(new Box3().setFromBufferAttribute(geometry.getAttribute("position") as BufferAttribute));
  }
  const [centre, size] = [box.getCenter(new Vector3()), box.getSize(new Vector3())];
  for (const { geometry } of model) {
    geometry.translate(-centre.x, -centre.y, -box.min.z).scale(1 / size.x, 1 / size.y, 1 / size.z);
  }
  return model;
}

/** The user's own model for a kind, if the scenario gives one. */
export async function loadUserModel(
  { site, engine }: Stage,
  kind: Kind | "pedestrian",
): Promise<UserModel | undefined> {
  const path = site.models?.[kind];
  if (path === undefined) return undefined;
  return parseUserModel(await engine.file(path), (site as UserAssets).modelFronts?.[kind]);
}

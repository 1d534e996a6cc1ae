import type { Mesh, MeshStandardMaterial } from "three";
import { litMaterial } from "./materials.ts";

/** Material settings that keep a surface in front of those in lower layers, however far away they all are. */
export function inLayer(layer: number) {
  return { polygonOffset: layer !== 0, polygonOffsetFactor: Math.max(0, -layer / 2), polygonOffsetUnits: -4 * layer };
}

export function restyle(mesh: Mesh): void {
  const { color, opacity, transparent, userData } = mesh.material as MeshStandardMaterial;
  const layer = userData.layer as number;
  mesh.material = litMaterial({ color, opacity, transparent, depthWrite: !transparent, ...inLayer(layer) });
  mesh.receiveShadow = true;
  mesh.castShadow = layer === 0 && !transparent;
}

import { BatchedMesh, InstancedMesh, type Material, type Mesh, type Object3D, Texture } from "three";

function releaseMaterial(material: Material): void {
  for (const setting of Object.values(material)) if (setting instanceof Texture) setting.dispose();
  material.dispose();
}

/** Frees what a mesh, a line or a set of points holds on the GPU. */
export function release(part: Object3D): void {
  const { geometry, material, customDepthMaterial } = part as Partial<Mesh>;
  geometry?.dispose();
  for (const each of [material, customDepthMaterial].flat()) if (each) releaseMaterial(each);
  if (part instanceof InstancedMesh || part instanceof BatchedMesh) part.dispose();
}

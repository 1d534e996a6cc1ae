import type { Material } from "three";

/** Lets the lightmap shade a lit material. */
export function withBakedLight<Lit extends Material>(material: Lit): Lit {
  return material;
}

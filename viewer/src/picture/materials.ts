// Every lit surface is made here, so that all of them answer to the same light.

import {
  type Material,
  MeshStandardMaterial,
  type MeshStandardMaterialParameters,
  type WebGLProgramParametersWithUniforms,
} from "three";
import { withBakedLight } from "./baked-light.ts";
import { shadeBySky } from "./light/shading.ts";

export { ambience } from "./ambience.ts";

/** Adds a change to a material's shader, after those that it has. Changes with one name must give the same code. */
export function patch<Patched extends Material>(
  material: Patched,
  name: string,
  change: (shader: WebGLProgramParametersWithUniforms) => void,
): Patched {
  const earlier = material.onBeforeCompile.bind(material);
  const key = `${material.customProgramCacheKey()} ${name}`;
  material.onBeforeCompile = (shader, renderer) => {
    earlier(shader, renderer);
    change(shader);
  };
  material.customProgramCacheKey = () => key;
  material.needsUpdate = true;
  return material;
}

/** Has a material that was made elsewhere, as by a loader, answer to the same light. */
export function lit<Lit extends MeshStandardMaterial>(material: Lit): Lit {
  return withBakedLight(patch(material, "sky", shadeBySky));
}

/** Matt, unless the settings say otherwise. Gloss begins below a roughness of 0.7. */
export function litMaterial(settings: MeshStandardMaterialParameters = {}): MeshStandardMaterial {
  return lit(new MeshStandardMaterial({ roughness: 1, ...settings }));
}

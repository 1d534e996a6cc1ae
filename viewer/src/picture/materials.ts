// Every lit surface is made here, so that all of them answer to the same light.

import {
  type Material,
  MeshStandardMaterial,
  type MeshStandardMaterialParameters,
  type WebGLProgramParametersWithUniforms,
} from "three";
import { withBakedLight } from "./baked-light.ts";

/** Uniforms that any shader may share. */
export const ambience = {
  /** From 0 by day to 1 at night. */
  darkness: { value: 0 },
  /** Seconds of the run. */
  time: { value: 0 },
};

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

/** Matt, unless the settings say otherwise. */
export function litMaterial(settings: MeshStandardMaterialParameters = {}): MeshStandardMaterial {
  return withBakedLight(new MeshStandardMaterial({ roughness: 1, ...settings }));
}

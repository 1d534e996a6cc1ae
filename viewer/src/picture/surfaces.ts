import type { Material, Mesh, MeshStandardMaterial } from "three";
import { finish, type Finish } from "./finishes.ts";
import { ambience, litMaterial, patch } from "./materials.ts";
import { steady } from "./steady.ts";
import { waterMaterial, waterUniforms } from "./water/material.ts";

/** Material settings that keep a surface in front of those in lower layers, however far away they all are. */
export function inLayer(layer: number) {
  return { polygonOffset: layer !== 0, polygonOffsetFactor: Math.max(0, -layer / 2), polygonOffsetUnits: -4 * layer };
}

// These go by the names of the engine's materials.

/** All of them lie too flat to cast a shadow. */
const finishes: Partial<Record<string, Finish>> = {
  asphalt: "asphalt",
  "cycle lane": "asphalt",
  "white paint": "paint",
  "yellow paint": "paint",
  paving: "slabs",
  kerb: "stone",
  lawn: "turf",
  roof: "stone",
  yard: "stone",
  meadow: "turf",
  bare: "stone",
};

/** The light that each gives at night. The engine marks a lit room by a pale pane, and the palest are the whitest. */
const glows: Partial<Record<string, string>> = {
  window: "step(0.72, pale) * mix(vec3(0.75, 0.4, 0.11), vec3(1.0, 0.8, 0.45), saturate(5.0 * pale - 4.0))",
  lantern: "vec3(3.0, 2.3, 1.2)",
};

function glow(material: Material, light: string): void {
  const pale = material.vertexColors ? "vColor.r" : "1.0";
  patch(material, `glow ${light} ${pale}`, (shader) => {
    shader.uniforms.glowDarkness = ambience.darkness;
    shader.fragmentShader = `uniform float glowDarkness;\n${shader.fragmentShader}`.replace(
      "#include <emissivemap_fragment>",
      `$&\nfloat pale = ${pale};\ntotalEmissiveRadiance += glowDarkness * ${light};\n`,
    );
  });
}

export function restyle(mesh: Mesh): void {
  const { name, color, opacity, transparent, userData } = mesh.material as MeshStandardMaterial;
  const layer = userData.layer as number;
  if (name === "pond") {
    mesh.receiveShadow = true;
    mesh.material = steady(Object.assign(waterMaterial(waterUniforms(1, 0.5)), inLayer(layer)));
    mesh.renderOrder = -1;
    return;
  }
  const material = litMaterial({
    color,
    opacity,
    transparent,
    depthWrite: !transparent,
    vertexColors: mesh.geometry.hasAttribute("color"),
    ...inLayer(layer),
    ...(name === "window" && { roughness: 0.12, metalness: 0.5 }),
  });
  mesh.material = steady(material);
  if (finishes[name]) finish(material, finishes[name]);
  if (glows[name]) glow(material, glows[name]);
  mesh.receiveShadow = true;
  mesh.castShadow = layer === 0 && !transparent && !finishes[name];
}

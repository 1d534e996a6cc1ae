// The ground's surfaces, blended by the engine's shares. Every pattern is read at two sizes and angles, and varied by
// much larger patches, so that no repeat shows.

import type { Box3, MeshStandardMaterial, MeshStandardMaterialParameters } from "three";
import { ambience, litMaterial, patch } from "../materials.ts";
import { depthColours, ink } from "./glsl.ts";
import { grainTexture, patchTexture, waveTexture } from "./textures.ts";

/** 0 while the bed is drawn for the water to refract, as the water then colours it. */
export const bedTint = { value: 1 };

const common = /* glsl */ `
uniform sampler2D patchMap, grainMap;
varying vec3 vPlace;
const mat2 askew = mat2(0.8, 0.6, -0.6, 0.8);

vec4 grainAt(vec2 place, float choice) {
  vec4 one = texture(grainMap, place / 6.1), other = texture(grainMap, askew * place / 9.7);
  return mix(one, other, smoothstep(-0.12, 0.12, choice)) - 0.5;
}

vec3 grassColour(float dryness, vec4 broad, vec4 middling, float grain) {
  dryness += 1.5 * broad.r + 0.75 * middling.g;
  vec3 colour = mix(${ink(0x8bb468)}, dryness > 0.0 ? ${ink(0xb0c171)} : ${ink(0x6aa25e)}, min(abs(dryness), 1.0));
  return colour * (1.0 + 0.12 * middling.b + 0.3 * grain);
}`;

const patchesHere = /* glsl */ `
vec4 broad = texture(patchMap, askew * vPlace.xy / 610.0) - 0.5;
vec4 middling = texture(patchMap, vPlace.xy / 83.0 + 0.3 * broad.gb) - 0.5;`;

const lawn = /* glsl */ `
${patchesHere}
diffuseColor.rgb = grassColour(0.0, broad, middling, grainAt(vPlace.xy, middling.a).r);`;

const terrain = /* glsl */ `
${patchesHere}
vec4 fine = texture(patchMap, askew * vPlace.xy / 11.3) - 0.5;
// Height counts too, or a cliff would be streaked.
vec4 grain = grainAt(vPlace.xy + vec2(0.6, 0.45) * vPlace.z, middling.a);

// Where surfaces meet, each shows first in its own patches.
vec4 shares = vBlend * (1.0 + 1.5 * fine + 0.8 * grain);
float paved = max(1.0 - dot(vBlend, vec4(1.0)), 0.0);
shares *= shares * shares;
paved *= paved * paved;
float rise = (vPlace.z - relief.x) / relief.y;
float crag = texture(grainMap, (askew * vPlace.xy + vec2(0.9, 1.4) * vPlace.z) / 31.0).a - 0.5;
vec3 rock = mix(${ink(0x909597)}, ${ink(0xadab9d)}, 0.5 + middling.r + 0.25 * sin(2.2 * vPlace.z + 9.0 * middling.b));
vec3 ground = shares.x * grassColour(0.6 * clamp(rise, -1.0, 1.0), broad, middling, grain.r + 0.4 * fine.a) +
  shares.y * mix(${ink(0xa89774)}, ${ink(0xc4b591)}, 0.5 + middling.b + fine.r) * (1.0 + 0.5 * grain.g) +
  shares.z * mix(${ink(0xe2d1a4)}, ${ink(0xefe4c0)}, 0.5 + 1.5 * middling.r) * (1.0 + 0.2 * grain.b) +
  shares.w * rock * (1.0 + 0.35 * grain.a + 0.9 * crag) +
  paved * ${ink(0x666c77)} * (1.0 + 0.16 * grain.g + 0.14 * middling.b + 0.1 * fine.g);
ground /= dot(shares, vec4(1.0)) + paved;

#ifdef SHORE
  float depth = waterLevel - vPlace.z;
  vec2 drift = vPlace.xy / 9.0;
  float glimmer = texture(waveMap, drift + 0.021 * time).b + texture(waveMap, askew * drift - 0.017 * time).a - 1.0;
  // About how many metres out from the water's edge.
  float offshore = depth / clamp(vSlope, 0.03, 1.0);
  float surge = 0.9 * time + 9.0 * middling.r;
  float front = offshore + 0.45 + 0.45 * sin(surge) + 0.7 * fine.b;
  ground *= mix(vec3(0.7, 0.66, 0.58), vec3(1.0), smoothstep(0.9, 2.4, -offshore + fine.r) + smoothstep(-0.6, 1.6, offshore));
  ground *= 1.0 + 0.4 * smoothstep(0.05, 0.5, depth) * (1.0 - smoothstep(0.0, 0.09, abs(glimmer)));
  depth = max(depth, 0.0) * bedTint;
  ground = mix(waterColourAt(depth), ground, clarityAt(depth));
  float breakers = smoothstep(0.55, 1.0, sin(1.9 * offshore + surge + 3.0 * fine.b)) * (1.0 - smoothstep(1.0, 4.2, offshore));
  float froth = max(1.0 - smoothstep(0.1, 1.1, front), 0.85 * breakers) + 0.9 * glimmer + 0.5 * grain.r;
  ground = mix(ground, vec3(0.95), surf * smoothstep(0.0, 0.08, front) * smoothstep(0.35, 0.7, froth) * (1.0 - smoothstep(3.0, 4.2, offshore)));
#endif
diffuseColor.rgb = ground;`;

function groundMaterial(name: string, settings: MeshStandardMaterialParameters, colouring: string) {
  return patch(litMaterial(settings), name, (shader) => {
    Object.assign(shader.uniforms, { patchMap: { value: patchTexture() }, grainMap: { value: grainTexture() } });
    shader.vertexShader = `varying vec3 vPlace;\n${shader.vertexShader}`.replace(
      "#include <begin_vertex>",
      "$&\nvPlace = (modelMatrix * vec4(position, 1.0)).xyz;",
    );
    shader.fragmentShader = shader.fragmentShader
      .replace("#include <common>", `$&\n${common}`)
      .replace("#include <color_fragment>", `$&\n{${colouring}\n}`);
  });
}

/** Level grass. */
export function lawnMaterial(settings: MeshStandardMaterialParameters): MeshStandardMaterial {
  return groundMaterial("lawn", settings, lawn);
}

/** The shore of a site. Waves break on that of a sea, and hardly on that of a pond. */
export interface Shore {
  level: number;
  isSea: boolean;
}

/** For the engine's tiles of land. Hollows are lush and tops are dry, which shows the hills even in an even light. */
export function terrainMaterial(settings: MeshStandardMaterialParameters, { min, max }: Box3, shore?: Shore) {
  const leastRelief = 2;
  return patch(groundMaterial("terrain", settings, terrain), shore ? "shore" : "dry", (shader) => {
    Object.assign(shader.uniforms, {
      relief: { value: [(min.z + max.z) / 2, Math.max(leastRelief, (max.z - min.z) / 2)] },
      waveMap: { value: shore ? waveTexture() : null },
      waterLevel: { value: shore?.level ?? 0 },
      surf: { value: shore?.isSea ? 0.9 : 0.3 },
      time: ambience.time,
      bedTint,
    });
    const varyings = "varying vec4 vBlend;\nvarying float vSlope;";
    shader.vertexShader = `attribute vec4 _blend;\n${varyings}\n${shader.vertexShader}`.replace(
      "#include <begin_vertex>",
      "$&\nvBlend = _blend;\nvSlope = length(normal.xy) / normal.z;",
    );
    shader.fragmentShader = `${shore ? "#define SHORE" : ""}
      uniform vec2 relief;
      uniform sampler2D waveMap;
      uniform float waterLevel, surf, time, bedTint;
      ${varyings}
      ${depthColours}
      ${shader.fragmentShader}`;
  });
}

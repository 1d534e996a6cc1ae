// Shades lit materials by the baked maps. They are looked up by a point's place in the world, so no mesh needs
// coordinates for them, and things that move are shaded too.

import type { Material, Object3D } from "three";
import { BakedMap, mostLevels } from "./baked-map.ts";
import { patch } from "./materials.ts";

export const bakedLight = { sun: new BakedMap(), ambient: new BakedMap() };

/** Nearer to the eye than this, the baked sun is too coarse and the shadow map serves. At zero it serves nowhere. */
export const bakedSunFrom = { value: 0 };

const uniforms = Object.fromEntries(
  Object.entries(bakedLight).flatMap(([name, map]): [string, { value: unknown }][] => [
    [`${name}BakeTexture`, map.texture],
    [`${name}BakeLevels`, map.levels],
    [`${name}BakeScale`, map.scale],
    [`${name}BakeTowards`, map.towards],
    [`${name}BakeUsed`, map.used],
  ]),
);

/**
 * A function that blends the four texels round a point, in the finest level that has it. `weigh` turns a texel into a
 * value and a weight, which no sampler could do, as heights must be compared before they are blended.
 */
const lookUp = (name: string, aim: string, otherwise: string, weigh: string) => /* glsl */ `
uniform highp sampler2DArray ${name}BakeTexture;
uniform vec3 ${name}BakeLevels[${mostLevels}];
uniform vec4 ${name}BakeScale;
uniform vec3 ${name}BakeTowards;
uniform int ${name}BakeUsed;

float ${name}Baked(vec3 point, vec3 facing) {
  vec4 scale = ${name}BakeScale;
  vec3 towards = ${name}BakeTowards;
  // How the surface's height changes from one texel's ray to the next.
  vec2 slope = -facing.xy * towards.z / max(dot(facing, towards), 0.1);
  float sum = 0.0;
  float left = 1.0;
  for (int i = 0; i < ${name}BakeUsed && left > 0.0; i++) {
    vec3 level = ${name}BakeLevels[i];
    float width = level.z / scale.w;
    vec2 place = (${aim} - level.xy) / level.z;
    float part = left * saturate(19.8 - 40.0 * max(abs(place.x - 0.5), abs(place.y - 0.5)));
    if (part <= 0.0) continue;
    vec2 at = place * scale.w - 0.5;
    vec2 blend = 1e-4 * vec2(${otherwise}, 1.0);
    for (int corner = 0; corner < 4; corner++) {
      vec2 cell = floor(at) + vec2(corner & 1, corner >> 1);
      vec4 texel = texelFetch(${name}BakeTexture, ivec3(cell, i), 0);
      float above = point.z - scale.x - scale.y * dot(texel.rg, vec2(255.0, 65280.0));
      float rise = dot(slope, cell - at) * width;
      float share = texel.b;
      float span = texel.a * texel.a * 254.0;
      float value;
      float weight = (1.0 - abs(cell.x - at.x)) * (1.0 - abs(cell.y - at.y));
      ${weigh}
      blend += weight * vec2(value, 1.0);
    }
    sum += part * blend.x / blend.y;
    left -= part;
  }
  return sum + left;
}`;

const sun = lookUp(
  "sun",
  "point.xy - towards.xy * (point.z - scale.z) / towards.z",
  "1.0",
  /* glsl */ `
  float slack = width * clamp(towards.z / length(towards.xy), 0.3, 1.5);
  float depth = -above - max(rise, 0.0) - 0.03 - 0.3 * slack;
  value = 1.0 - mix(smoothstep(0.0, slack, depth - span), smoothstep(0.0, slack, depth), share);`,
);

// A wall takes its shade from the floor in front of it. A floor above the point, such as a roof, has no say,
// and ground that has only such floors round it is under the edge of a building.
const ambient = lookUp(
  "ambient",
  "point.xy + facing.xy * width * 1.2 * (1.0 - abs(facing.z))",
  "1.0 - 0.5 * saturate(facing.z)",
  /* glsl */ `
  above += rise * smoothstep(0.3, 0.6, facing.z);
  value = mix(share, 1.0, smoothstep(0.0, span + 0.05, above - 0.1 * width));
  weight *= 1.0 - smoothstep(0.3, 0.6, -above - 0.5 * width);`,
);

// Some of the occlusion dims the sun as well, or it would hardly show outside the shadows.
const direct = /* glsl */ `
vec3 bakedPoint = cameraPosition - vViewPosition * mat3(viewMatrix);
// The face's own normal, as the bake knows nothing of smoothing.
vec3 bakedFacing = normalize(cross(dFdx(vViewPosition), dFdy(vViewPosition)) + 1e-12 * normal) * mat3(viewMatrix);
float bakedSky = pow(ambientBaked(bakedPoint, bakedFacing) + 1e-6, 1.4);
float bakedPart = smoothstep(bakedSunFrom, 1.3 * bakedSunFrom + 0.01, length(vViewPosition));
float bakedSun = mix(1.0, sunBaked(bakedPoint, bakedFacing), bakedPart) * mix(1.0, bakedSky, 0.5);
reflectedLight.directDiffuse *= bakedSun;
reflectedLight.directSpecular *= bakedSun;`;

const indirect = /* glsl */ `
reflectedLight.indirectDiffuse *= mix(0.25, 1.0, bakedSky);
reflectedLight.indirectSpecular *= mix(0.3, 1.0, bakedSky);`;

/** Lets the lightmap shade a lit material. */
export function withBakedLight<Lit extends Material>(material: Lit): Lit {
  return patch(material, "baked light", (shader) => {
    Object.assign(shader.uniforms, uniforms, { bakedSunFrom });
    shader.fragmentShader = shader.fragmentShader
      .replace("#include <lights_pars_begin>", `$&\nuniform float bakedSunFrom;\n${sun}\n${ambient}\n`)
      .replace("#include <lights_fragment_begin>", `$&\n${direct}\n`)
      .replace("#include <aomap_fragment>", `$&\n${indirect}\n`);
  });
}

/** For something that the engine bakes: whatever `castShadow` is set to, it is false while the baked sun stands in. */
export function castUnlessBaked(part: Object3D): void {
  if (Object.getOwnPropertyDescriptor(part, "castShadow")?.writable !== true) return;
  let casts = part.castShadow;
  Object.defineProperty(part, "castShadow", {
    get: () => casts && (bakedLight.sun.used.value === 0 || bakedSunFrom.value > 0),
    set: (value: boolean) => (casts = value),
  });
}

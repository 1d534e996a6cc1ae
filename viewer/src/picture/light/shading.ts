// How a lit surface answers to the light. It takes the place of three.js's physical model, which costs more for each
// pixel and lays a grey sheen over matt colours. Every #include stays where it is, for other changes to hold on to.

import type { WebGLProgramParametersWithUniforms } from "three";
import { ambience } from "../ambience.ts";

/** Leaves all but the brightest colours as they are, and brings those below white without changing their hue. */
export const shoulder = /* glsl */ `
vec3 shoulder(vec3 colour) {
  float peak = max(max(colour.r, colour.g), max(colour.b, 0.75));
  float kept = 1.0 - 0.0625 / (peak - 0.5);
  return mix(colour * kept / peak, vec3(kept), smoothstep(1.2, 6.0, peak));
}`;

const model = /* glsl */ `
uniform float ambientDarkness;
uniform vec3 skySides[6];
uniform samplerCube skyCube;
uniform float skyMirrored;
uniform sampler2D lampMap;
uniform vec4 lampWindow;
${shoulder}

vec3 inSiteAxes(vec3 seen) { return seen * mat3(viewMatrix); }
float glossOf(float rough) { return 1.0 - smoothstep(0.15, 0.7, rough); }

// The eye sees little colour by moonlight.
vec3 faded(vec3 colour) { return mix(colour, vec3(dot(colour, vec3(0.3, 0.5, 0.2))), 0.45 * ambientDarkness); }

vec3 skyIrradiance(vec3 normal) {
  vec3 facing = inSiteAxes(normal);
  vec3 ahead = max(facing, 0.0), behind = min(facing, 0.0);
  ahead *= ahead;
  behind *= behind;
  return PI * (ahead.x * skySides[0] + behind.x * skySides[1] + ahead.z * skySides[2] + behind.z * skySides[3] +
    ahead.y * skySides[4] + behind.y * skySides[5]);
}
#define getHemisphereLightIrradiance(light, normal) skyIrradiance(normal)

void addSunlight(IncidentLight light, vec3 normal, vec3 toEye, PhysicalMaterial material, inout ReflectedLight sum) {
  float facing = saturate(dot(normal, light.direction));
  // More than its due for a surface that the light only grazes, so that a low sun still gilds the ground.
  vec3 falling = 1.6 * facing / (1.0 + 0.6 * facing) * (1.0 + 0.6 * pow4(1.0 - facing)) * RECIPROCAL_PI * light.color;
  sum.directDiffuse += falling * faded(material.diffuseContribution);
  if (material.roughness >= 0.7) return;
  float sharpness = min(2.0 / pow4(material.roughness), 600.0);
  float glint = pow(saturate(dot(normal, normalize(light.direction + toEye))), sharpness) * (sharpness + 8.0) / 8.0;
  sum.directSpecular += falling * glint * glossOf(material.roughness) * material.specularColorBlended;
}

void addSkyImage(vec3 normal, vec3 toEye, PhysicalMaterial material, inout ReflectedLight sum) {
  if (material.roughness >= 0.7 && material.metalness == 0.0) return;
  vec3 ray = inSiteAxes(reflect(-toEye, normal));
  // Below the horizon, the land would be in the way.
  vec3 image = textureLod(skyCube, ray, 6.0 * material.roughness).rgb * (0.75 + 0.25 * clamp(8.0 * ray.z, -1.0, 1.0));
  float grazing = pow4(1.0 - saturate(dot(normal, toEye)));
  vec3 share = material.metalness * material.diffuseColor + glossOf(material.roughness) * (0.06 + 0.45 * grazing);
  sum.indirectSpecular += share * image * skyMirrored;
  sum.indirectDiffuse += (1.0 - skyMirrored) * material.metalness * material.diffuseColor * skyIrradiance(normal) / PI;
}

#undef RE_Direct
#undef RE_IndirectDiffuse
#undef RE_IndirectSpecular
#define RE_Direct(light, at, normal, toEye, coat, material, sum) addSunlight(light, normal, toEye, material, sum)
#define RE_IndirectDiffuse(light, at, normal, toEye, coat, material, sum) sum.indirectDiffuse += light * RECIPROCAL_PI * faded(material.diffuseContribution)
#define RE_IndirectSpecular(light, sheen, at, normal, toEye, coat, material, sum) addSkyImage(normal, toEye, material, sum)

vec3 lamplight(vec3 fromEye, vec3 normal) {
  if (lampWindow.w == 0.0) return vec3(0.0);
  vec3 place = cameraPosition - lampWindow.xyz + inSiteAxes(fromEye);
  vec2 across = place.xy * lampWindow.w;
  vec4 pool = textureLod(lampMap, across + 0.5, 0.0);
  vec3 toLamp = pool.yzw / max(pool.x, 1e-3) - vec3(0.0, 0.0, place.z);
  float facing = saturate(0.3 + 0.7 * dot(inSiteAxes(normal), toLamp) / (length(toLamp) + 1e-3));
  float inside = 1.0 - smoothstep(0.42, 0.5, max(abs(across.x), abs(across.y)));
  return vec3(1.5, 0.98, 0.42) * min(pool.x, 1.2) * facing * smoothstep(-1.0, 2.0, toLamp.z) * inside * ambientDarkness;
}`;

/** Fixed taps leave no grain along an edge, and shadows fade out towards the rim of their map. */
const shadows = /* glsl */ `
#if defined(USE_SHADOWMAP) && defined(SHADOWMAP_TYPE_PCF)
float fadingShadow(sampler2DShadow depths, vec2 size, float strength, float bias, float radius, vec4 place) {
  vec3 at = vec3(place.xy, place.z + bias);
  vec3 off = abs(at - 0.5);
  float inside = 1.0 - smoothstep(0.44, 0.5, max3(off));
  if (inside == 0.0) return 1.0;
  if (radius == 0.0) return mix(1.0, textureLod(depths, at, 0.0), strength * inside);
  vec3 one = vec3(vec2(0.9, 0.35) * radius / size, 0.0), other = vec3(-one.y, one.x, 0.0);
  float lit = textureLod(depths, at + one, 0.0) + textureLod(depths, at - one, 0.0) +
    textureLod(depths, at + other, 0.0) + textureLod(depths, at - other, 0.0);
  return mix(1.0, lit / 4.0, strength * inside);
}
#define getShadow fadingShadow
#endif`;

/** Far things take on the colour of the sky behind them, which differs all round the horizon. */
const haze = /* glsl */ `
#ifdef USE_FOG
  vec3 hazeColour = fogColor;
  if (vFogDepth > fogNear) {
    vec3 ray = inSiteAxes(-vViewPosition);
    hazeColour = linearToOutputTexel(textureLod(skyCube, vec3(ray.xy, min(ray.z, 0.0)), 0.0)).rgb;
  }
  #define fogColor hazeColour
#endif`;

export function shadeBySky(shader: WebGLProgramParametersWithUniforms): void {
  const { darkness: ambientDarkness, skySides, skyCube, skyMirrored, lampMap, lampWindow } = ambience;
  Object.assign(shader.uniforms, { ambientDarkness, skySides, skyCube, skyMirrored, lampMap, lampWindow });
  shader.fragmentShader = shader.fragmentShader
    .replace("#include <lights_physical_pars_fragment>", `$&\n${model}\n`)
    .replace("#include <shadowmap_pars_fragment>", `$&\n${shadows}\n`)
    .replace(
      "#include <opaque_fragment>",
      "outgoingLight = shoulder(outgoingLight + diffuseColor.rgb * lamplight(-vViewPosition, normal));\n$&",
    )
    .replace("#include <fog_fragment>", `${haze}\n$&`);
}

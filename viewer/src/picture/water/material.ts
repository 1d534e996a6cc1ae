import { Matrix4, type MeshStandardMaterial, type Texture } from "three";
import { depthColours } from "../ground/glsl.ts";
import { waveTexture } from "../ground/textures.ts";
import { ambience, litMaterial, patch } from "../materials.ts";

export function waterUniforms(murk = 0.12, choppiness = 1) {
  return {
    mirrorMap: { value: null as Texture | null },
    mirrorDepthMap: { value: null as Texture | null },
    bedMap: { value: null as Texture | null },
    bedDepthMap: { value: null as Texture | null },
    /** Each is 1 if its map was drawn for this picture. */
    mirrors: { value: 0 },
    refracts: { value: 0 },
    /** From the bed's clip space to the site. */
    unproject: { value: new Matrix4() },
    /** How steep the waves are. */
    choppiness: { value: choppiness },
    /** How much of the bed it hides, unless it refracts that. */
    murk: { value: murk },
  };
}

const declarations = /* glsl */ `
uniform sampler2D waveMap, mirrorMap, mirrorDepthMap, bedMap, bedDepthMap;
uniform float mirrors, refracts, choppiness, murk, time;
uniform vec3 sunTowards, sunColour;
uniform mat4 unproject;
varying vec3 vPlace;
varying vec4 vClip;
${depthColours}

/** Of what shows at a point of the picture, below the surface. Zero where nothing does. */
float depthAt(vec2 point) {
  vec2 texels = vec2(textureSize(bedDepthMap, 0));
  point = (floor(saturate(point) * texels) + 0.5) / texels;
  float z = textureLod(bedDepthMap, point, 0.0).r;
  vec4 place = unproject * vec4(2.0 * vec3(point, z) - 1.0, 1.0);
  return z == 1.0 ? 0.0 : vPlace.z - place.z / place.w;
}

vec3 colourAt(sampler2D map, vec2 point) { return sRGBTransferEOTF(textureLod(map, point, 0.0)).rgb; }`;

// What the water's own colour does not hide is light that has been lit already, and so counts as emitted.
const surface = /* glsl */ `{
const mat2 askew = mat2(0.8, 0.6, -0.6, 0.8);
vec4 swell = texture(waveMap, vPlace.xy / 71.0 + time * vec2(0.009, 0.005)) - 0.5;
vec4 waves = texture(waveMap, askew * vPlace.xy / 19.0 + time * vec2(0.026, -0.011) + 0.05 * swell.ba) - 0.5;
vec4 ripples = texture(waveMap, vPlace.xy * askew / 6.7 + time * vec2(-0.035, 0.05)) - 0.5;
vec2 slope = choppiness * (0.2 * swell.xy + 0.28 * waves.xy * askew + 0.22 * askew * ripples.xy);
vec3 facing = normalize(vec3(-slope, 1.0));
vec3 toEye = normalize(cameraPosition - vPlace);
vec2 point = 0.5 + 0.5 * vClip.xy / vClip.w;
// The slope as it lies in the picture, and how much of the picture a metre takes up here.
vec2 across = normalize(vec2(viewMatrix[0].x, viewMatrix[1].x));
vec2 sway = vec2(dot(slope, across), dot(slope, vec2(-across.y, across.x)));
float metre = 1.0 / max(distance(cameraPosition, vPlace), 6.0);

float mirrored = 0.05 + 0.85 * pow(1.0 - saturate(dot(facing, toEye)), 3.5);
vec3 ray = reflect(-toEye, facing);
vec3 image = skyMirrored > 0.0 ? textureLod(skyCube, vec3(ray.xy, abs(ray.z) + 0.04), 2.0).rgb : skySides[2];
if (mirrors > 0.0) {
  vec2 there = vec2(1.0 - point.x, point.y) + sway * vec2(1.0, 2.0) * (0.05 + 1.4 * metre);
  // Waves break up the sky's image far more than that of things which are near.
  bool isSky = textureLod(mirrorDepthMap, there, 0.0).r == 1.0;
  image = mix(image, colourAt(mirrorMap, there), isSky ? 1.0 - 0.8 * choppiness : 1.0);
}
float sunward = saturate(dot(ray, sunTowards));
vec3 glint = sunColour * (2.5 * smoothstep(0.9965, 0.999, sunward) + 0.1 * pow(sunward, 60.0));

// Unrefracted, the bed shows through a thin sheet, and has coloured itself.
float cover = murk;
vec3 own = cover * waterColourAt(2.5);
vec3 bed = vec3(0.0);
if (refracts > 0.0) {
  float depth = depthAt(point);
  vec2 bent = point + 3.5 * sway * metre * clamp(depth, 0.0, 1.6);
  float depthThere = depthAt(bent);
  // What stands out of the water is not bent.
  if (depthThere <= 0.0) bent = point;
  else depth = depthThere;
  float share = smoothstep(0.03, 0.3, depth);
  vec3 clarity = clarityAt(max(depth, 0.0));
  own = mix(own, waterColourAt(max(depth, 0.0)) * (1.0 - clarity), share);
  bed = share * clarity * colourAt(bedMap, bent);
  cover = mix(cover, 1.0, share);
}
own *= 1.0 + 1.5 * dot(slope, vec2(0.8, 0.6));
diffuseColor.a = mix(cover, 1.0, mirrored);
diffuseColor.rgb = own * (1.0 - mirrored) / diffuseColor.a;
totalEmissiveRadiance = (mix(bed, image, mirrored) + glint) / diffuseColor.a;
}`;

export function waterMaterial(uniforms: ReturnType<typeof waterUniforms>): MeshStandardMaterial {
  return patch(litMaterial({ transparent: true, depthWrite: false }), "water", (shader) => {
    const { time, sunTowards, sunColour } = ambience;
    Object.assign(shader.uniforms, uniforms, { time, sunTowards, sunColour, waveMap: { value: waveTexture() } });
    shader.vertexShader = `varying vec3 vPlace;\nvarying vec4 vClip;\n${shader.vertexShader}`.replace(
      "#include <project_vertex>",
      "$&\nvPlace = (modelMatrix * vec4(position, 1.0)).xyz;\nvClip = gl_Position;",
    );
    shader.fragmentShader = shader.fragmentShader
      .replace("#include <common>", `$&\n${declarations}`)
      .replace("#include <emissivemap_fragment>", `$&\n${surface}`);
  });
}

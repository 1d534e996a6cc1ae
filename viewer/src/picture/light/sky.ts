import {
  BufferGeometry,
  Color,
  CubeCamera,
  type CubeTexture,
  DoubleSide,
  Float32BufferAttribute,
  LinearMipmapLinearFilter,
  Mesh,
  ShaderMaterial,
  SRGBColorSpace,
  Vector3,
  WebGLCubeRenderTarget,
  type WebGLRenderer,
} from "three";
import { ambience } from "../ambience.ts";
import { cloudTexture } from "./clouds.ts";
import { type Hour, towardsMoon } from "./hours.ts";

/** One triangle over the whole picture, as far away as can be. A slanted near plane, as a mirror has, leaves it alone. */
const vertexShader = /* glsl */ `
varying vec3 ray;
void main() {
  vec2 slopes = (position.xy + projectionMatrix[2].xy) / vec2(projectionMatrix[0].x, projectionMatrix[1].y);
  ray = vec3(slopes * -projectionMatrix[2].w, -1.0) * mat3(viewMatrix);
  gl_Position = vec4(position.xy, 1.0, 1.0);
}`;

const fragmentShader = /* glsl */ `
uniform vec3 zenith, horizon, glow, cloud, sun, moon, tint;
uniform float darkness, time, sharp;
uniform sampler2D clouds;
uniform samplerCube box;
varying vec3 ray;

float disc(vec3 way, vec3 centre, float radius) {
  return 1.0 - smoothstep(0.9 * radius, radius, distance(way, centre));
}

float stars(vec3 way) {
  vec3 cell = floor(way * 70.0);
  vec3 chance = fract(sin(cell * mat3(12.9, 78.2, 37.7, 39.3, 11.1, 83.2, 73.2, 52.2, 9.2)) * 4375.85);
  float off = distance(way * 70.0, cell + 0.2 + 0.6 * chance);
  return (1.0 - smoothstep(0.03, 0.13, off)) * fract(17.0 * chance.x);
}

vec3 painted(vec3 way) {
  float height = max(way.z, 0.0);
  float sunward = 0.5 + 0.5 * dot(way.xy, sun.xy) / max(length(way.xy), 0.3);
  vec3 low = mix(horizon, glow, sunward * sunward * sunward * exp(-3.0 * height));
  // Mixed as the eye sees them, or the paler colour would wash out the other.
  vec3 colour = mix(sqrt(zenith), sqrt(low), exp(-5.0 * height));
  colour *= colour;
  float risen = smoothstep(0.0, 0.02, way.z);
  float halo = exp(-7.0 * distance(way, sun)) * smoothstep(-0.1, 0.02, sun.z) * smoothstep(0.0, 0.08, way.z);
  colour = mix(colour, glow * vec3(1.1, 1.05, 0.9), 0.75 * halo);
  if (darkness > 0.5) {
    float night = 2.0 * darkness - 1.0;
    colour += night * vec3(0.03, 0.045, 0.08) * exp(-9.0 * distance(way, moon));
    colour += night * sharp * vec3(0.8, 0.85, 0.95) * (disc(way, moon, 0.022) + stars(way) * smoothstep(0.02, 0.2, height));
  }
  colour = mix(colour, vec3(1.0, 0.9, 0.65) + 0.6 * max(sun.z, 0.0), sharp * risen * disc(way, sun, 0.024));

  vec2 place = 0.2 * way.xy / (height + 0.11) + time * vec2(0.0003, 0.0001);
  float thickness = texture(clouds, place).r;
  float beyond = texture(clouds, place + 0.006 * sun.xy - 0.02 * way.xy).r;
  vec3 shaded = mix(cloud, mix(zenith, low, 0.6), 0.55 * smoothstep(0.52, 0.78, beyond));
  return mix(colour, shaded, 0.92 * smoothstep(0.56, 0.66, thickness) * smoothstep(0.01, 0.12, height));
}

void main() {
  #ifdef SKYBOX
    // A cube map has y up and is left-handed, so that z is north.
    gl_FragColor = vec4(tint * texture(box, ray.xzy).rgb, 1.0);
  #else
    gl_FragColor = vec4(painted(normalize(ray)), 1.0);
  #endif
  #include <colorspace_fragment>
}`;

/** The sky that is seen, and the small copy of it that haze and glossy surfaces look up. */
export class Sky extends Mesh<BufferGeometry, ShaderMaterial> {
  private readonly uniforms = {
    zenith: { value: new Color() },
    horizon: { value: new Color() },
    glow: { value: new Color() },
    cloud: { value: new Color() },
    sun: { value: new Vector3() },
    moon: { value: towardsMoon },
    tint: { value: new Color() },
    darkness: ambience.darkness,
    time: ambience.time,
    /** 0 leaves out what is smaller than a texel of the copy. */
    sharp: { value: 1 },
    clouds: { value: cloudTexture() },
    box: { value: null as CubeTexture | null },
  };
  private readonly small = new WebGLCubeRenderTarget(64, {
    colorSpace: SRGBColorSpace,
    depthBuffer: false,
    generateMipmaps: true,
    minFilter: LinearMipmapLinearFilter,
  });
  private readonly copier = new CubeCamera(1, 2, this.small);

  constructor() {
    super(
      new BufferGeometry().setAttribute("position", new Float32BufferAttribute([-1, -1, 0, 3, -1, 0, -1, 3, 0], 3)),
      new ShaderMaterial({ vertexShader, fragmentShader, side: DoubleSide, depthWrite: false, allowOverride: false }),
    );
    this.material.uniforms = this.uniforms;
    this.name = "sky";
    this.frustumCulled = false;
    // After all that is opaque, so that only the pixels that show it pay for it.
    this.renderOrder = 1000;
    ambience.skyCube.value = this.small.texture;
  }

  /** With a `box`, shows that instead, multiplied by `tint`. */
  paint(renderer: WebGLRenderer, hour: Hour, box: CubeTexture | null, tint: Color): void {
    const { uniforms, material } = this;
    for (const name of ["zenith", "horizon", "glow", "cloud"] as const) uniforms[name].value = hour[name];
    uniforms.sun.value = hour.sun;
    uniforms.tint.value = tint;
    if (box !== uniforms.box.value) {
      uniforms.box.value = box;
      material.defines = box ? { SKYBOX: 1 } : {};
      material.needsUpdate = true;
    }
    uniforms.sharp.value = 0;
    this.copier.update(renderer, this);
    uniforms.sharp.value = 1;
  }
}

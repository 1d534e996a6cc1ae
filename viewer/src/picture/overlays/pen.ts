// The materials of overlays: flat colours, each looked up by its ink, that lie just over what they mark.

import { DataTexture, DoubleSide, ShaderMaterial, Vector2 } from "three";
import { firstNumbered, type Ink, inks } from "./inks.ts";

const paletteWidth = 256;

const common = /* glsl */ `
  uniform sampler2D palette;
  varying vec3 colour;
  vec3 colourOf(float ink) {
    int number = int(ink + 0.5);
    return texelFetch(palette, ivec2(number % ${paletteWidth}, number / ${paletteWidth}), 0).rgb;
  }
  // Moved towards the eye along its ray, which wins the depth test against the ground and changes nothing else.
  vec4 inView(vec3 point) {
    vec3 place = (viewMatrix * vec4(point + vec3(0.0, 0.0, 0.02), 1.0)).xyz;
    bool isFlat = projectionMatrix[3][3] == 1.0;
    return vec4(isFlat ? place + vec3(0.0, 0.0, 0.4) : place * (0.992 - 0.1 / max(2.0, length(place))), 1.0);
  }`;

const strokeVertex = /* glsl */ `${common}
  uniform vec2 pixels;
  uniform float pixelRatio;
  attribute vec4 start;
  attribute vec4 end;
  varying vec4 shape;
  varying float weight;
  varying vec2 limits;
  void main() {
    colour = colourOf(start.w);
    vec4 a = projectionMatrix * inView(start.xyz), b = projectionMatrix * inView(end.xyz);
    float beyondA = a.z + a.w, beyondB = b.z + b.w;
    if (beyondA < 0.0 && beyondB < 0.0) { gl_Position = vec4(2.0, 2.0, 2.0, 1.0); return; }
    if (beyondA < 0.0) a = mix(a, b, beyondA / (beyondA - beyondB) + 1e-5);
    else if (beyondB < 0.0) b = mix(b, a, beyondB / (beyondB - beyondA) + 1e-5);
    vec2 run = (b.xy / b.w - a.xy / a.w) * pixels / 2.0;
    float span = length(run);
    vec2 along = span > 1e-3 ? run / span : vec2(1.0, 0.0);
    vec4 here = position.x < 0.0 ? a : b;
    // In pixels: its true radius, but never too thin to see, nor so thick that it hides things.
    float scale = end.w * projectionMatrix[1][1] * pixels.y / 4.0;
    limits = vec2(0.65, 0.75 + 7.0 * end.w) * pixelRatio;
    vec2 corner = position.xy * (clamp(scale / min(a.w, b.w), limits.x, limits.y) + 1.0);
    gl_Position = here + vec4((along * corner.x + vec2(-along.y, along.x) * corner.y) * 2.0 / pixels * here.w, 0.0, 0.0);
    // Multiplied by w, and divided again for each pixel, so that it is interpolated in the plane of the picture.
    shape = vec4(corner.x + (position.x < 0.0 ? 0.0 : span), corner.y, span, scale / here.w) * here.w;
    weight = here.w;
  }`;

const strokeFragment = /* glsl */ `
  varying vec3 colour;
  varying vec4 shape;
  varying float weight;
  varying vec2 limits;
  void main() {
    vec4 at = shape / weight;
    float outside = length(vec2(at.x - clamp(at.x, 0.0, at.z), at.y)) - clamp(at.w, limits.x, limits.y);
    gl_FragColor = vec4(colour, clamp(0.5 - outside, 0.0, 1.0));
  }`;

const faceVertex = /* glsl */ `${common}
  attribute float ink;
  void main() {
    colour = colourOf(ink);
    gl_Position = projectionMatrix * inView(position);
  }`;

const faceFragment = /* glsl */ `
  uniform float cover;
  varying vec3 colour;
  void main() { gl_FragColor = vec4(colour, cover); }`;

export class Pen {
  readonly strokes: ShaderMaterial;
  readonly faces: ShaderMaterial;
  private readonly texels: Uint8Array;
  private readonly uniforms;

  /** It has every named ink, and `numbered` more. `cover` is the opacity of faces. */
  constructor(numbered = 0, cover = 0.4) {
    const rows = Math.ceil((firstNumbered + numbered) / paletteWidth);
    this.texels = new Uint8Array(4 * paletteWidth * rows);
    const uniforms = (this.uniforms = {
      palette: { value: new DataTexture(this.texels, paletteWidth, rows) },
      pixels: { value: new Vector2() },
      pixelRatio: { value: 1 },
      cover: { value: cover },
    });
    const settings = { uniforms, transparent: true, depthWrite: false, side: DoubleSide, forceSinglePass: true };
    this.strokes = new ShaderMaterial({ ...settings, vertexShader: strokeVertex, fragmentShader: strokeFragment });
    this.faces = new ShaderMaterial({ ...settings, vertexShader: faceVertex, fragmentShader: faceFragment });
    Object.values(inks).forEach((colour, i) => {
      this.fill(i, colour);
    });
  }

  setNumbered(number: number, ink: Ink): void {
    this.fill(firstNumbered + number, inks[ink]);
  }

  /** Comes before each picture. */
  suit(aspect: number, heightInPixels: number, showsThrough: boolean): void {
    this.uniforms.pixels.value.set(aspect * heightInPixels, heightInPixels);
    this.uniforms.pixelRatio.value = heightInPixels / innerHeight;
    this.strokes.depthTest = this.faces.depthTest = !showsThrough;
  }

  dispose(): void {
    for (const each of [this.strokes, this.faces, this.uniforms.palette.value]) each.dispose();
  }

  private fill(number: number, colour: number): void {
    for (let channel = 0; channel < 3; channel++) this.texels[4 * number + channel] = colour >> (16 - 8 * channel);
    this.uniforms.palette.value.needsUpdate = true;
  }
}

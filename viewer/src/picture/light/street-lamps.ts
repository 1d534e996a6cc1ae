// However many street lamps there are, they take one draw call, and one more when the camera has gone far.

import {
  AdditiveBlending,
  Color,
  CustomBlending,
  Group,
  HalfFloatType,
  InstancedBufferAttribute,
  InstancedBufferGeometry,
  Mesh,
  OneFactor,
  OrthographicCamera,
  PlaneGeometry,
  ShaderMaterial,
  Vector4,
  type Vector3Tuple,
  WebGLRenderTarget,
  type WebGLRenderer,
} from "three";
import type { Moment } from "../../playback.ts";
import { ambience } from "../ambience.ts";
import type { Layer, Sight } from "../stage.ts";

const poolRadius = 18;
const mapTexels = 1024;

function squaresAt(lamps: Vector3Tuple[]): InstancedBufferGeometry {
  const square = new PlaneGeometry(2, 2);
  const geometry = new InstancedBufferGeometry().setIndex(square.index);
  geometry.setAttribute("position", square.getAttribute("position"));
  geometry.setAttribute("lamp", new InstancedBufferAttribute(new Float32Array(lamps.flat()), 3));
  geometry.instanceCount = lamps.length;
  return geometry;
}

/**
 * Adds up, for each point of a map seen from above, the light that falls there, and that times the way to its lamp:
 * east, north, and the height above the map's middle. So a surface can tell whether it faces the lamp and is below it.
 */
/** All sites share it, so that it is compiled once. */
const poolMaterial = new ShaderMaterial({
  uniforms: { lampWindow: ambience.lampWindow },
  blending: CustomBlending,
  blendSrc: OneFactor,
  blendDst: OneFactor,
  depthTest: false,
  vertexShader: /* glsl */ `
      uniform vec4 lampWindow;
      attribute vec3 lamp;
      varying vec3 toLamp;
      void main() {
        toLamp = vec3(-${poolRadius}.0 * position.xy, lamp.z - lampWindow.z);
        gl_Position = vec4(2.0 * (lamp.xy - lampWindow.xy - toLamp.xy) * lampWindow.w, 0.0, 1.0);
      }`,
  fragmentShader: /* glsl */ `
      varying vec3 toLamp;
      void main() {
        float off = dot(toLamp.xy, toLamp.xy) / ${poolRadius ** 2}.0;
        float rim = max(0.0, 1.0 - off);
        gl_FragColor = rim * rim / (1.0 + 5.0 * off) * vec4(1.0, toLamp);
      }`,
});

const glowMaterial = () =>
  new ShaderMaterial({
    uniforms: { darkness: ambience.darkness },
    blending: AdditiveBlending,
    transparent: true,
    depthWrite: false,
    vertexShader: /* glsl */ `
      uniform float darkness;
      attribute vec3 lamp;
      varying vec2 off;
      varying float strength;
      void main() {
        vec3 seen = (modelViewMatrix * vec4(lamp, 1.0)).xyz;
        float away = length(seen);
        off = position.xy;
        strength = darkness / (1.0 + away / 900.0);
        // In front of its own housing, and from afar never too small to see.
        seen *= max(0.5, 1.0 - 0.8 / away);
        gl_Position = projectionMatrix * vec4(seen + vec3(off * (1.2 + 0.006 * away), 0.0), 1.0);
      }`,
    fragmentShader: /* glsl */ `
      varying vec2 off;
      varying float strength;
      void main() {
        float rim = max(0.0, 1.0 - length(off));
        gl_FragColor = vec4(0.7 * rim * rim * vec3(1.0, 0.74, 0.4) + smoothstep(0.72, 0.9, rim) * vec3(1.0, 0.95, 0.8), strength);
      }`,
  });

/** The glow of each lamp, and the map of their light that every lit surface looks up. */
export class StreetLamps extends Group implements Layer {
  private readonly pools: Mesh<InstancedBufferGeometry, ShaderMaterial>;
  private readonly glows: Mesh;
  private readonly map = new WebGLRenderTarget(mapTexels, mapTexels, { type: HalfFloatType, depthBuffer: false });
  private readonly camera = new OrthographicCamera();
  /** What the map holds now. */
  private readonly drawn = new Vector4(0, 0, 0, 0);

  constructor(lamps: Vector3Tuple[]) {
    super();
    this.pools = new Mesh(squaresAt(lamps), poolMaterial);
    this.glows = new Mesh(this.pools.geometry, glowMaterial());
    this.glows.frustumCulled = this.pools.frustumCulled = false;
    this.add(this.glows);
  }

  setLamps(lamps: Vector3Tuple[]): void {
    this.pools.geometry.dispose();
    this.glows.geometry = this.pools.geometry = squaresAt(lamps);
    this.drawn.w = 0;
  }

  show(_moment: Moment, _eye: unknown, sight?: Sight): void {
    this.visible = (sight?.darkness ?? 0) > 0 && this.pools.geometry.instanceCount > 0;
  }

  prepare(renderer: WebGLRenderer, _scene: unknown, { camera, target }: Sight): void {
    const window = ambience.lampWindow.value;
    window.w = 0;
    if (!this.visible) return;
    const width = 2 ** Math.ceil(Math.log2(Math.max(1000, 6 * camera.position.distanceTo(target))));
    const snap = (metres: number) => (Math.round((16 * metres) / width) * width) / 16;
    window.set(snap(target.x), snap(target.y), snap(target.z), 1 / width);
    if (window.equals(this.drawn)) return;
    this.drawn.copy(window);
    ambience.lampMap.value = this.map.texture;
    const [colour, alpha] = [renderer.getClearColor(new Color()), renderer.getClearAlpha()];
    renderer.setRenderTarget(this.map);
    renderer.setClearColor(0, 0);
    renderer.render(this.pools, this.camera);
    renderer.setRenderTarget(null);
    renderer.setClearColor(colour, alpha);
  }

  restore(): void {
    this.drawn.w = 0;
  }

  release(): void {
    ambience.lampMap.value = null;
    this.map.dispose();
  }
}

import {
  Group,
  InstancedMesh,
  type Material,
  Mesh,
  type MeshStandardMaterial,
  type Object3D,
  Scene,
  Vector2,
  Vector3,
  WebGLRenderer,
} from "three";
import type { Moment } from "../playback.ts";
import { agentLayers } from "./agents.ts";
import { Daylight } from "./daylight.ts";
import { landLayers } from "./landscape.ts";
import { lightmapLayers } from "./lightmap.ts";
import { ambience } from "./materials.ts";
import { Orbit } from "./orbit.ts";
import { overlayLayers } from "./overlays/overlays.ts";
import { loadScenery } from "./scenery.ts";
import type { Layer, Stage } from "./stage.ts";

function release(part: Object3D): void {
  if (!(part instanceof Mesh)) return;
  const { geometry, material } = part as Mesh;
  geometry.dispose();
  (material as MeshStandardMaterial).map?.dispose();
  (material as Material).dispose();
  if (part instanceof InstancedMesh) part.dispose();
}

/** Everything on the canvas. */
export class Picture {
  readonly orbit: Orbit;
  readonly renderer: WebGLRenderer;
  private readonly scene = new Scene();
  private readonly daylight = new Daylight(this.scene);
  private readonly content = new Group();
  private layers: Layer[] = [];
  private coursePaint?: MeshStandardMaterial;
  private plain: Mesh[] = [];
  private readonly middle = new Vector2();

  constructor(canvas: HTMLCanvasElement, onCameraMove: () => void) {
    this.renderer = new WebGLRenderer({ canvas, antialias: true });
    this.renderer.shadowMap.enabled = true;
    this.orbit = new Orbit(canvas, onCameraMove);
    this.scene.add(this.daylight, this.content);
  }

  async load(stage: Stage, sceneryFile: ArrayBuffer): Promise<void> {
    const scenery = await loadScenery(sceneryFile);
    this.content.traverse(release);
    for (const layer of this.layers) layer.release?.();
    this.layers = [agentLayers, landLayers, lightmapLayers, overlayLayers].flatMap((make) => make(stage, scenery));
    this.plain = scenery.plain;
    this.coursePaint = scenery.coursePaint;
    this.middle.copy(scenery.bounds.getCenter(new Vector3()));
    this.daylight.suit(scenery.hilly);
    this.content.clear().add(scenery.model, ...this.layers);
    this.orbit.visit(scenery);
  }

  draw(moment: Moment): void {
    const { orbit, renderer } = this;
    const size = new Vector2(innerWidth, innerHeight).multiplyScalar(Math.min(devicePixelRatio, 2)).floor();
    if (!renderer.getSize(new Vector2()).equals(size)) renderer.setSize(size.x, size.y, false);
    orbit.fitLens(size.x / size.y);
    this.daylight.follow(orbit.target, orbit.distance, orbit.horizon);
    // The scenery is in glTF's axes, where z is south.
    for (const tile of this.plain) tile.position.set(orbit.target.x - this.middle.x, 0, this.middle.y - orbit.target.y);
    // From afar a dash is thinner than a pixel, which its outline never is.
    if (this.coursePaint) this.coursePaint.wireframe = orbit.distance > 150;
    const camera = orbit.viewpoint();
    const sight = { camera, target: orbit.target, heightInPixels: size.y, darkness: ambience.darkness.value };
    for (const layer of this.layers) layer.show(moment, camera.position, sight);
    for (const layer of this.layers) layer.prepare?.(renderer, this.scene, sight);
    renderer.render(this.scene, camera);
  }
}

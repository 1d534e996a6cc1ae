import {
  Group,
  InstancedMesh,
  type Material,
  Mesh,
  type Object3D,
  Scene,
  Vector2,
  type Vector3,
  WebGLRenderer,
} from "three";
import type { Site } from "../engine.ts";
import type { Moment } from "../playback.ts";
import { Daylight } from "./daylight.ts";
import { Orbit } from "./orbit.ts";
import { loadScenery } from "./scenery.ts";
import { Signals } from "./signals.ts";
import { Vehicles } from "./vehicles.ts";
import { Walkers } from "./walkers.ts";

interface Layer extends Object3D {
  show(moment: Moment, eye: Vector3): void;
}

function release(part: Object3D): void {
  if (!(part instanceof Mesh)) return;
  const { geometry, material } = part as Mesh;
  geometry.dispose();
  (material as Material).dispose();
  if (part instanceof InstancedMesh) part.dispose();
}

/** Everything on the canvas. */
export class Picture {
  readonly orbit: Orbit;
  private readonly renderer: WebGLRenderer;
  private readonly scene = new Scene();
  private readonly daylight = new Daylight(this.scene);
  private readonly content = new Group();
  private layers: Layer[] = [];

  constructor(canvas: HTMLCanvasElement, onCameraMove: () => void) {
    this.renderer = new WebGLRenderer({ canvas, antialias: true });
    this.renderer.shadowMap.enabled = true;
    this.orbit = new Orbit(canvas, onCameraMove);
    this.scene.add(this.daylight, this.content);
  }

  async load(site: Site, sceneryFile: ArrayBuffer): Promise<void> {
    const scenery = await loadScenery(sceneryFile);
    this.content.traverse(release);
    this.layers = [new Vehicles(site.types), new Walkers(), new Signals(scenery.heads, scenery.walkHeads)];
    this.content.clear().add(scenery.model, ...this.layers);
    this.orbit.visit(scenery);
  }

  draw(moment: Moment): void {
    const { orbit, renderer } = this;
    const size = new Vector2(innerWidth, innerHeight).multiplyScalar(Math.min(devicePixelRatio, 2)).floor();
    if (!renderer.getSize(new Vector2()).equals(size)) renderer.setSize(size.x, size.y, false);
    orbit.fitLens(size.x / size.y);
    this.daylight.follow(orbit.target, orbit.distance, orbit.horizon);
    for (const layer of this.layers) layer.show(moment, orbit.camera.position);
    renderer.render(this.scene, orbit.camera);
  }
}

import { Group, type Mesh, type MeshStandardMaterial, Scene, Vector2, Vector3, WebGLRenderer } from "three";
import { PlanLayer } from "../edit/plan-layer.ts";
import { gameLayers } from "../game/tags.ts";
import type { Moment } from "../playback.ts";
import type { ViewState } from "../view-state.ts";
import { agentLayers } from "./agents.ts";
import { cityLayers } from "./city/city.ts";
import { Daylight } from "./daylight.ts";
import { landLayers } from "./landscape.ts";
import { StreetLamps } from "./light/street-lamps.ts";
import { lightmapLayers } from "./lightmap.ts";
import { ambience } from "./materials.ts";
import { Orbit } from "./orbit.ts";
import { overlayLayers } from "./overlays/overlays.ts";
import { FrameTimer, presets } from "./quality.ts";
import { release } from "./release.ts";
import { loadScenery } from "./scenery.ts";
import { keepShaders } from "./shaders.ts";
import { Signals } from "./signals.ts";
import type { Layer, Stage } from "./stage.ts";
import { userBuildings } from "./user-buildings.ts";

/** Everything on the canvas. */
export class Picture {
  readonly orbit: Orbit;
  readonly renderer: WebGLRenderer;
  /** Of the last picture, over all its passes. */
  drawCalls = 0;
  private readonly scene = new Scene();
  private readonly daylight = new Daylight(this.scene);
  private readonly content = new Group();
  /** A page that draws only when told to keeps its quality. */
  private readonly timer = new URLSearchParams(location.search).has("manual") ? undefined : new FrameTimer(document);
  private state?: ViewState;
  private layers: Layer[] = [];
  private hung?: Layer;
  private coursePaint?: MeshStandardMaterial;
  private plain: Mesh[] = [];
  private readonly middle = new Vector2();

  constructor(canvas: HTMLCanvasElement, onCameraMove: () => void) {
    this.renderer = new WebGLRenderer({ canvas, antialias: true });
    this.renderer.shadowMap.enabled = true;
    this.renderer.shadowMap.autoUpdate = false;
    this.renderer.info.autoReset = false;
    canvas.addEventListener("webglcontextrestored", () => {
      for (const part of [this.daylight, ...this.layers]) part.restore?.();
    });
    this.orbit = new Orbit(canvas, onCameraMove);
    this.scene.add(this.daylight, this.content);
  }

  async load(stage: Stage, sceneryFile: ArrayBuffer): Promise<void> {
    const scenery = await loadScenery(sceneryFile);
    if (stage.edit) keepShaders(this.renderer, this.content);
    this.content.traverse(release);
    for (const layer of this.layers) layer.release?.(stage);
    const [lamps, signals] = [new StreetLamps(scenery.lamps), new Signals(scenery.heads, scenery.walkHeads)];
    this.layers = [...cityLayers(stage, scenery, { lamps, signals }), lamps, ...agentLayers(stage, signals)];
    this.layers.push(...[landLayers, lightmapLayers, overlayLayers].flatMap((make) => make(stage, scenery)));
    this.layers.push(...gameLayers(stage), new PlanLayer(stage));
    this.state = stage.state;
    this.plain = scenery.plain;
    this.coursePaint = scenery.coursePaint;
    this.middle.copy(scenery.bounds.getCenter(new Vector3()));
    this.daylight.visit(stage);
    this.content.clear().add(scenery.model, userBuildings(stage), ...this.layers);
    this.orbit.visit(scenery, stage.edit !== undefined);
  }

  /** Shows a layer that outlasts the site, in place of any other. */
  hang(layer: Layer | undefined): void {
    this.hung?.removeFromParent();
    this.hung = layer;
    if (layer) this.scene.add(layer);
  }

  draw(moment: Moment): void {
    const { orbit, renderer, state } = this;
    if (!state || renderer.getContext().isContextLost()) return;
    this.timer?.time(state);
    renderer.info.reset();
    const pixelRatio = Math.min(devicePixelRatio, presets[state.quality.value].pixelRatio);
    const size = new Vector2(innerWidth, innerHeight).multiplyScalar(pixelRatio).floor();
    if (!renderer.getSize(new Vector2()).equals(size)) renderer.setSize(size.x, size.y, false);
    orbit.fitLens(size.x / size.y);
    this.daylight.shine(renderer, state, moment.time);
    // The scenery is in glTF's axes, where z is south.
    for (const tile of this.plain) tile.position.set(orbit.target.x - this.middle.x, 0, this.middle.y - orbit.target.y);
    // From afar a dash is thinner than a pixel, which its outline never is.
    if (this.coursePaint) this.coursePaint.wireframe = orbit.distance > 150;
    const camera = orbit.viewpoint();
    const sight = { camera, target: orbit.target, heightInPixels: size.y, darkness: ambience.darkness.value };
    this.daylight.follow(sight, orbit.horizon);
    for (const layer of this.layers) layer.show(moment, camera.position, sight);
    this.hung?.show(moment, camera.position, sight);
    for (const layer of this.layers) layer.prepare?.(renderer, this.scene, sight);
    // Only now, as a pass of a layer may leave out things that cast shadows.
    renderer.shadowMap.needsUpdate = true;
    renderer.render(this.scene, camera);
    this.drawCalls = renderer.info.render.calls;
  }
}

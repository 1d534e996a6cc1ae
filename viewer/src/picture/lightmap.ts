import { Group, type Vector3 } from "three";
import type { Moment } from "../playback.ts";
import type { LightmapNotice } from "../talk.ts";
import { bakedLight, bakedSunFrom, castUnlessBaked } from "./baked-light.ts";
import type { Scenery } from "./scenery.ts";
import type { Layer, Sight, Stage } from "./stage.ts";

/** From this far away, in metres, the finest texels are a few pixels wide. Coarser ones need more distance. */
const sharpFrom = 40;
/** About how far the shadow map reaches, in multiples of the camera's distance from its target. */
const shadowMapReach = 1.7;
/** After an edit the bake waits this long for another, which it would only be in the way of. */
const restMs = 1200;
/** The time of day of the sun whose map is here. Like the maps, it may outlast a site. */
let loaded: number | undefined;
const kinds = ["ambient", "sun"] as const;

const causesIn = ({ state }: Stage) => [state.notices.sun, state.notices.lightmap, state.effects.lightmap];

/** Asks the engine for the light of each sun, and puts it to use when it comes. */
class Lightmap extends Group implements Layer {
  /** Until the site is left. */
  private stage?: Stage;
  private hasDrawn = false;
  /** A notice from before this site was opened. */
  private readonly stale?: LightmapNotice;
  private readonly paths: Record<(typeof kinds)[number], string | null> = { ambient: null, sun: null };
  /** The time of day of the sun that was last asked for. */
  private ordered?: number;
  private rest?: ReturnType<typeof setTimeout>;
  private readonly watcher = this.update.bind(this);
  private endWait?: () => void;

  constructor(stage: Stage) {
    super();
    this.stage = stage;
    this.stale = stage.state.notices.lightmap.value;
    for (const watched of causesIn(stage)) watched.watch(this.watcher);
  }

  show(_moment: Moment, eye: Vector3, sight?: Sight): void {
    if (!this.stage) return;
    if (!this.hasDrawn) {
      this.hasDrawn = true;
      this.update();
    }
    const { notices, effects } = this.stage.state;
    const { sun, ambient } = bakedLight;
    const target = sight?.target ?? eye;
    const distance = Math.max(sharpFrom, eye.distanceTo(target));
    const needed = sharpFrom * sun.coarsenessAt(target);
    bakedSunFrom.value = needed <= distance ? 0 : Math.min(needed, shadowMapReach * distance);
    ambient.use(effects.lightmap.value);
    sun.use(effects.lightmap.value && loaded === notices.sun.value?.timeOfDay);
  }

  /** Through an edit the soft shade stays until the next bake. Shadows would be seen to be wrong: shadow maps stand in. */
  release(next?: Stage): void {
    if (this.stage) for (const watched of causesIn(this.stage)) watched.unwatch(this.watcher);
    this.stage = undefined;
    clearTimeout(this.rest);
    this.stopWaiting();
    if (!next?.edit) bakedLight.ambient.clear();
    if (next?.edit?.hasSameScenery) return;
    bakedLight.sun.clear();
    loaded = undefined;
  }

  private update(): void {
    const { stage } = this;
    if (!stage || !this.hasDrawn) return;
    const { notices, effects } = stage.state;
    if (!effects.lightmap.value) {
      this.ordered = undefined;
      this.stopWaiting();
      return;
    }
    const time = notices.sun.value?.timeOfDay;
    if (time !== undefined && time !== this.ordered) this.order(stage, time);
    const notice = notices.lightmap.value;
    if (!notice || notice === this.stale) return;
    for (const kind of kinds) {
      const path = notice[kind];
      if (path && path !== this.paths[kind]) stage.awaiting(this.load(stage, kind, path, notice.timeOfDay));
    }
    if (notice.progress === 1 && notice.timeOfDay === time) this.stopWaiting();
  }

  private order(stage: Stage, time: number): void {
    this.ordered = time;
    if (!this.endWait) stage.awaiting(new Promise<void>((resolve) => (this.endWait = resolve)));
    const ask = (path: string) => stage.engine.file(path).catch(this.stopWaiting.bind(this));
    clearTimeout(this.rest);
    if (stage.edit) this.rest = setTimeout(() => void ask("/light/draft"), restMs);
    else void ask("/light/bake");
  }

  private async load(stage: Stage, kind: (typeof kinds)[number], path: string, time: number): Promise<void> {
    this.paths[kind] = path;
    const file = await stage.engine.file(path);
    if (!this.stage || this.paths[kind] !== path) return;
    if (file.byteLength === 0) {
      // The sun has moved on, but it may come back.
      this.paths[kind] = null;
      return;
    }
    bakedLight[kind].read(file);
    if (kind === "sun") loaded = time;
  }

  private stopWaiting(): void {
    this.endWait?.();
    this.endWait = undefined;
  }
}

export function lightmapLayers(stage: Stage, scenery: Scenery): Layer[] {
  // A bake is of a whole site.
  if (stage.site.tiles) return [];
  scenery.model.traverse(castUnlessBaked);
  return [new Lightmap(stage)];
}

import { Box3, Frustum, Group, Matrix4, Vector3 } from "three";
import type { Pair, Tiling } from "../../engine.ts";
import type { Moment } from "../../playback.ts";
import { detailOf } from "../field-of-view.ts";
import type { Layer, Sight, Stage } from "../stage.ts";
import { colourFrom, vehicleReach } from "./footprint.ts";
import { Tile, type Wardrobe } from "./tile.ts";
import { tileAt } from "./tiling.ts";

/** At the highest quality, in metres: about where the last trees and stop bars are drawn. */
const fullReach = 1400;
/** A tile is fetched even behind the camera within the first, and kept until it is the second beyond the reach. */
const [closeBy, slack] = [250, 400];
/** Round a tile, for what overhangs it and for its shadows. */
const overhang = 60;
/** More would only wait at the engine, and might be out of sight by their turn. */
const mostAtOnce = 2;
const retryMs = 2000;

export interface Placed {
  place: Pair;
  box: Box3;
  tile: Tile;
}

const [frustum, clip, corner] = [new Frustum(), new Matrix4(), new Vector3()];

/** Fetches the tiles near the camera, nearest first, and frees those that it has left behind. */
export class Tiles extends Group implements Layer {
  override name = "tiles";
  /** By column and row, as in "3/-1". */
  readonly loaded = new Map<string, Placed>();
  private readonly stage: Stage;
  private readonly tiling: Tiling;
  private readonly bounds: Box3;
  private readonly onChange: (all: Placed[]) => void;
  private readonly wardrobe: Wardrobe = new Map();
  private readonly coming = new Set<string>();
  private wanted: Pair[] = [];
  private hasChanged = false;
  private failedAt = -Infinity;

  /** `onChange` is called before a picture that has other tiles than the last. */
  constructor(stage: Stage, tiling: Tiling, bounds: Box3, onChange: (all: Placed[]) => void) {
    super();
    this.stage = stage;
    this.tiling = tiling;
    this.bounds = bounds;
    this.onChange = onChange;
  }

  show(moment: Moment, eye: Vector3, sight?: Sight): void {
    if (!sight) return;
    const { camera } = sight;
    // A tile's roads are never coloured, so its far side would show among those that are.
    const uncoloured = Math.max(2 * closeBy, colourFrom * vehicleReach(sight) - this.tiling.size - overhang);
    const reach = Math.min(camera.far, uncoloured, fullReach * detailOf[this.stage.state.quality.value]);
    frustum.setFromProjectionMatrix(clip.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse));
    for (const [key, { box, tile }] of this.loaded) {
      tile.visible = frustum.intersectsBox(box);
      if (tile.visible) tile.show(moment, eye);
      if (box.distanceToPoint(eye) <= reach + slack) continue;
      tile.discard();
      this.loaded.delete(key);
      this.hasChanged = true;
    }
    if (this.hasChanged) this.onChange([...this.loaded.values()]);
    this.hasChanged = false;
    this.wanted = this.missingNear(eye, reach);
    this.fetchMore();
  }

  release(): void {
    this.wanted = [];
    for (const material of this.wardrobe.values()) material.dispose();
  }

  private boxOf([column, row]: Pair): Box3 {
    const [{ size }, { min, max }] = [this.tiling, this.bounds];
    const low = new Vector3(column * size, row * size, min.z);
    return new Box3(low, new Vector3(low.x + size, low.y + size, max.z)).expandByScalar(overhang);
  }

  private missingNear(eye: Vector3, reach: number): Pair[] {
    const [west, south] = tileAt(this.tiling, corner.copy(eye).subScalar(reach + overhang));
    const [east, north] = tileAt(this.tiling, corner.copy(eye).addScalar(reach + overhang));
    const missing: { place: Pair; away: number }[] = [];
    for (let column = west; column <= east; column++) {
      for (let row = south; row <= north; row++) {
        const key = [column, row].join("/");
        if (this.loaded.has(key) || this.coming.has(key)) continue;
        const box = this.boxOf([column, row]);
        const away = box.distanceToPoint(eye);
        if (away < closeBy || (away < reach && frustum.intersectsBox(box)))
          missing.push({ place: [column, row], away });
      }
    }
    return missing.sort((a, b) => a.away - b.away).map(({ place }) => place);
  }

  private fetchMore(): void {
    if (Date.now() < this.failedAt + retryMs) return;
    for (const place of this.wanted.splice(0, mostAtOnce - this.coming.size)) this.stage.awaiting(this.fetch(place));
  }

  private async fetch(place: Pair): Promise<void> {
    const { engine, state } = this.stage;
    const key = place.join("/");
    this.coming.add(key);
    try {
      const tile = await Tile.from(await engine.file(`/scenery/tiles/${key}`), this.wardrobe, state);
      this.loaded.set(key, { place, box: this.boxOf(place), tile });
      this.add(tile);
      this.hasChanged = true;
    } catch (error) {
      this.failedAt = Date.now();
      console.warn(error);
    }
    this.coming.delete(key);
    this.fetchMore();
  }
}

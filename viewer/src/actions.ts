import type { PerspectiveCamera } from "three";
import type { Triple } from "./engine.ts";
import type { Layer } from "./picture/stage.ts";

/** What the editor needs of the picture. */
export interface Easel {
  camera(): PerspectiveCamera;
  /** Of the land or water as it is drawn. */
  heightAt(x: number, y: number): number;
  /** Shows a layer that outlasts the site, and gives the camera room beyond the site. With none, it undoes both. */
  hang(layer: Layer | undefined): void;
  /** Glides to where a ball just fits the picture. */
  frame(centre: Triple, radius: number): void;
  redraw(): void;
}

/** What the panels can ask of the picture, beyond what the view's state holds. */
export interface Actions {
  easel(): Easel;
  closeUp(): void;
  overview(): void;
  /** Puts the camera at `eye`, looking at `target`. */
  look(eye: Triple, target: Triple): void;
  /** Brings the selection to the middle of the picture. */
  focus(): void;
  /** Has the camera go with these rigid-body cars. */
  followCars(cars: number[]): void;
  /** The picture as it is now, as a PNG. */
  screenshot(): Promise<Blob>;
  /** The point in the middle of the picture. */
  lookedAt(): Triple;
  /** Where a point of the site is on the page, in CSS pixels, unless it is behind the camera. */
  project(point: Triple): { x: number; y: number } | undefined;
  /** Where the camera is, for sound. */
  ear(): { x: number; y: number; z: number; heading: number };
}

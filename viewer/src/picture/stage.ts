// What the parts of the picture share.

import type { Object3D, PerspectiveCamera, Scene, Vector3, WebGLRenderer } from "three";
import type { Engine, Site } from "../engine.ts";
import type { Moment } from "../playback.ts";
import type { ViewState } from "../view-state.ts";

export interface Stage {
  engine: Engine;
  state: ViewState;
  site: Site;
  /** Set if the site is an edit of the last one. */
  edit?: { hasSameScenery: boolean };
  /** Asks for another picture, as when a file has arrived. */
  redraw: () => void;
  /** Notes work, such as a download, after which the picture will differ. Tests and screenshots wait for it. */
  awaiting: (work: Promise<unknown>) => void;
}

/** How one picture is seen. */
export interface Sight {
  camera: PerspectiveCamera;
  /** What the camera looks at. */
  target: Vector3;
  /** Of the canvas. */
  heightInPixels: number;
  /** From 0 by day to 1 at night. */
  darkness: number;
}

/** A part of the picture. Each site gets new ones, which read the state afresh for each picture. */
export interface Layer extends Object3D {
  show(moment: Moment, eye: Vector3, sight?: Sight): void;
  /** After every layer has been shown, and before the picture is drawn: for passes of its own. */
  prepare?(renderer: WebGLRenderer, scene: Scene, sight: Sight): void;
  /** When a lost context has come back, and all that was drawn into textures is gone. */
  restore?(): void;
  /** When the site is left. Geometries and materials within the layer are released without it. */
  release?(next?: Stage): void;
}

// What this tab shows, and how. The panels and the picture meet only here.

import type { Notices } from "./talk.ts";

/** A value that tells of its changes. */
export class Watched<Value> {
  private watchers: ((value: Value) => void)[] = [];
  private current: Value;

  constructor(value: Value) {
    this.current = value;
  }

  get value(): Value {
    return this.current;
  }

  set value(value: Value) {
    if (value === this.current) return;
    this.current = value;
    for (const watcher of this.watchers) watcher(value);
  }

  /** Calls `watcher` now, and after each change. */
  watch(watcher: (value: Value) => void): void {
    this.watchers.push(watcher);
    watcher(this.current);
  }

  unwatch(watcher: (value: Value) => void): void {
    this.watchers = this.watchers.filter((each) => each !== watcher);
  }
}

export const cameraModes = ["orbit", "top", "follow", "seat"] as const;
export const drawModes = ["solid", "xray", "wireframe"] as const;
export const qualities = ["low", "medium", "high"] as const;
export const effects = ["shadows", "reflection", "refraction", "lightmap"] as const;
export const overlays = [
  "labels",
  "speed",
  "lanes",
  "waypoints",
  "stopZones",
  "detectors",
  "conflicts",
  "sensors",
  "colliders",
  "struts",
] as const;

export type CameraMode = (typeof cameraModes)[number];
export type DrawMode = (typeof drawModes)[number];
export type Quality = (typeof qualities)[number];
export type Overlay = (typeof overlays)[number];

/** `id` is the serial of a vehicle or walker, or the index of a rigid-body car or a junction. */
export interface Selection {
  kind: "vehicle" | "walker" | "car" | "junction";
  id: number;
}

function switches<Name extends string>(names: readonly Name[], isOn: (name: Name) => boolean) {
  const entries = names.map((name) => [name, new Watched(isOn(name))]);
  return Object.fromEntries(entries) as Record<Name, Watched<boolean>>;
}

/** It starts as the page's address says: `?camera=top&mode=xray&quality=low&show=lanes,labels&off=shadows`. */
export class ViewState {
  readonly camera: Watched<CameraMode>;
  readonly mode: Watched<DrawMode>;
  readonly quality: Watched<Quality>;
  /** Whether the quality steps down by itself. */
  readonly adapts: Watched<boolean>;
  readonly overlays: Record<Overlay, Watched<boolean>>;
  readonly effects: Record<(typeof effects)[number], Watched<boolean>>;
  readonly selection = new Watched<Selection | undefined>(undefined);
  /** This tab's number, once the engine has given it one. It lasts as long as the connection. */
  readonly driver = new Watched<number | undefined>(undefined);
  /** The index of the car whose seat has that number in the newest frame. */
  readonly driving = new Watched<number | undefined>(undefined);
  /** On a site in tiles: the `id` of the camera's report that the newest frame is for. */
  readonly cameraServed = new Watched<number | undefined>(undefined);
  /** While it is on, clicks on the picture are the editor's, and the camera follows nothing by itself. */
  readonly editing = new Watched(false);
  readonly notices: { [Topic in keyof Notices]: Watched<Notices[Topic] | undefined> } = {
    feeds: new Watched<Notices["feeds"] | undefined>(undefined),
    game: new Watched<Notices["game"] | undefined>(undefined),
    sun: new Watched<Notices["sun"] | undefined>(undefined),
    lightmap: new Watched<Notices["lightmap"] | undefined>(undefined),
    settings: new Watched<Notices["settings"] | undefined>(undefined),
  };

  constructor(query = new URLSearchParams()) {
    const choice = <Name extends string>(key: string, names: readonly Name[], usual: Name) =>
      new Watched(names.find((name) => name === query.get(key)) ?? usual);
    const lists = (key: string, name: string) => query.get(key)?.split(",").includes(name) ?? false;
    this.camera = choice("camera", cameraModes, "orbit");
    this.mode = choice("mode", drawModes, "solid");
    this.quality = choice("quality", qualities, "high");
    this.adapts = new Watched(this.quality.value !== query.get("quality"));
    this.overlays = switches(overlays, (name) => lists("show", name));
    this.effects = switches(effects, (name) => !lists("off", name));
  }

  hear(notices: Partial<Notices>): void {
    for (const [topic, watched] of Object.entries<Watched<unknown>>(this.notices as never)) {
      if (topic in notices) watched.value = notices[topic as keyof Notices];
    }
  }

  /** Calls `watcher` whenever anything changes that may alter the picture. */
  watchAll(watcher: () => void): void {
    const groups = [this.overlays, this.effects, this.notices].flatMap((group) =>
      Object.values<{ watch(each: () => void): void }>(group),
    );
    for (const each of [this.camera, this.mode, this.quality, this.selection, this.driving, ...groups])
      each.watch(watcher);
  }
}

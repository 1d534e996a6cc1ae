// The colours of the overlays, as 0xRRGGBB.

import type { Overlay } from "../../view-state.ts";

/** The engine numbers those up to `fixed` in this order. */
export const inks = {
  lane: 0x35d6ff,
  movement: 0xffd23f,
  walkway: 0xf2479b,
  waypoint: 0x2f8bff,
  branch: 0xff8a1f,
  course: 0xb45cff,
  stopSign: 0xd6409f,
  giveWay: 0xb9a3ff,
  busStop: 0x2f8bff,
  crossing: 0xff4545,
  merging: 0xffb020,
  alongside: 0xa98bff,
  crosswalk: 0x2fd0ff,
  fixed: 0xff7a1a,
  rigidBody: 0x2bff88,
  keptClear: 0x19f0e0,
  ray: 0xfff04d,
  hit: 0xff2d55,
  strut: 0xff3df2,
  spring: 0x21e6ff,
  selection: 0x19c8ff,
  holder: 0xff5a3c,
  stop: 0xff3030,
  caution: 0xffc41f,
  go: 0x25e065,
  advance: 0x3d7bff,
  dark: 0x9aa3ad,
  detectorUnheeded: 0xc4ccd6,
  detectorFree: 0x3d9bff,
  detectorOccupied: 0xffee33,
} as const;

export type Ink = keyof typeof inks;

export const inkNumbers = Object.fromEntries(Object.keys(inks).map((ink, i) => [ink, i])) as Record<Ink, number>;
/** Signal groups, detectors and bodies are numbered from here. */
export const firstNumbered = 32;

const legend = (...keys: Ink[]) => keys.map((key) => ({ key, colour: inks[key] }));

export const legends: Partial<Record<Overlay, { key: Ink; colour: number }[]>> = {
  lanes: legend("lane", "movement", "walkway", "course"),
  waypoints: legend("waypoint", "branch", "course"),
  stopZones: legend("stop", "caution", "go", "stopSign", "giveWay", "busStop"),
  detectors: legend("detectorOccupied", "detectorFree", "detectorUnheeded"),
  conflicts: legend("crossing", "merging", "alongside", "crosswalk"),
  sensors: legend("ray", "hit"),
  colliders: legend("keptClear", "rigidBody", "fixed"),
  struts: legend("strut", "spring"),
};

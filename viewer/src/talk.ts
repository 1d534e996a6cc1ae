// What the viewer can ask an engine, and what an engine announces by itself.

import type { Difficulty, Triple } from "./engine.ts";
import type { Probes } from "./picture/overlays/probes.ts";
import type { JunctionReport, Measures, Settings, VehicleReport, WalkerReport } from "./reports.ts";

export interface Sun {
  /** Seconds since midnight. */
  timeOfDay: number;
  /** A unit vector, which points below the horizon at night. */
  towards: Triple;
}

export interface LightmapNotice {
  /** Of the bake for the present sun, from 0 to 1. */
  progress: number;
  /** Of the sun that it is for. */
  timeOfDay: number;
  /** The paths of the maps that are ready. There is none for the sun at night. */
  ambient: string | null;
  sun: string | null;
}

export interface GamePlayer {
  name: string;
  /** 0 for the computer. */
  driver: number;
  car: number | null;
  model: string;
  score: number;
  hits: number;
  safe: boolean;
}

export interface GameHit {
  id: number;
  time: number;
  /** Indices in `players`. */
  by: number;
  on: number;
  points: number;
  point: Triple;
}

export interface GameNotice {
  phase: "menu" | "countdown" | "playing" | "results";
  round: number;
  secondsLeft: number;
  /** Of the run, when that many were left. */
  time: number;
  difficulty: Difficulty;
  seconds: number;
  players: GamePlayer[];
  /** The last eight. */
  hits: GameHit[];
}

export type FeedCounts = Record<"accepted" | "repeated" | "late" | "malformed" | "refused", number>;

export interface FeedStatus extends FeedCounts {
  /** Its sender's own text. */
  name: string;
  state: "live" | "stale";
  silent_s: number;
  /** The ids of those whose signals it controls, or did. */
  junctions: string[];
  /** Those of them that are back on their own plans. */
  fallen_back: string[];
}

export interface ClosedLane {
  width: number;
  /** Along its middle. */
  path: Triple[];
}

/** The same as the API's, and so named in its way. */
export interface FeedsNotice {
  feeds: FeedStatus[];
  totals: FeedCounts;
  broker: { address: string; connected: boolean; error: string } | null;
  closed_lanes: ClosedLane[];
}

export interface Notices {
  feeds: FeedsNotice;
  game: GameNotice;
  sun: Sun;
  lightmap: LightmapNotice;
  settings: Settings;
}

/** For each topic, what is asked and what comes back. The answer is null if there is no such thing. */
export interface Questions {
  vehicle: { details: { serial: number }; answer: VehicleReport };
  walker: { details: { serial: number }; answer: WalkerReport };
  junction: { details: { junction: number }; answer: JunctionReport };
  /** Of one junction, or of the whole site. Only the samples after `since` are sent. */
  measures: { details: { junction?: number; since?: number }; answer: Measures };
  /** The names of vehicles, in the same order. */
  names: { details: { serials: number[] }; answer: (string | null)[] };
  probes: { details: { wanted: string[]; near?: Triple; lanes?: number[] }; answer: Probes };
  /** A character for each link: the mean speed of its vehicles in tens of km/h, or "-" if it has none. */
  speeds: { details: object; answer: { time: number; links: string } };
}

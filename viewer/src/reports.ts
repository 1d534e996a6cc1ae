// What an engine reports of the things in it. It gives facts, and the page puts them into the reader's language.

import type { Aspect, Kind, Triple } from "./engine.ts";

export interface Party {
  kind: Kind | "pedestrian";
  serial: number;
  name: string;
}

export type WaitReason =
  | "redLight"
  | "yellowLight"
  | "stopSign"
  | "queue"
  | "noRoom"
  | "crossingTraffic"
  | "givingWay"
  | "laneChange"
  | "lettingIn"
  | "walkers"
  | "atStop"
  | "noWay"
  | "rigidCar"
  | "walkSignal"
  | "gap"
  | "crowd"
  | "resting";

export interface Wait {
  reason: WaitReason;
  /** Who holds it, if anyone does. */
  by?: Party;
  /** How long it has stood. */
  seconds: number;
}

export interface FacedSignal {
  /** An index in the site's `junctions`, unless the signal is at a crosswalk on its own. */
  junction?: number;
  name: string;
  aspect: Aspect;
  distance: number;
}

interface AgentReport extends Party {
  speed: number;
  wait?: Wait;
  signal?: FacedSignal;
  /** The names of the roads or paths that are still to come, from the present one. */
  route: string[];
  /** The way ahead, as a line on the ground. */
  path: Triple[];
}

export interface VehicleReport extends AgentReport {
  state: "driving" | "braking" | "stopped" | "turning" | "changingLane" | "atStop";
  type: string;
}

export interface WalkerReport extends AgentReport {
  state: "walking" | "crossing" | "waiting" | "standing";
}

export interface Phase {
  name: string;
  /** Seconds: the fixed green, or the longest one if the phase is actuated. */
  green: number;
  /** What `green` may be set to. */
  least: number;
  most: number;
}

export interface JunctionReport {
  name: string;
  control: "signal" | "priority" | "stop" | "roundabout";
  signal?: {
    /** For commands. */
    index: number;
    plan: string;
    cycle: number;
    actuated: boolean;
    /** -1 while none runs. */
    phase: number;
    phases: Phase[];
    /** Each group's aspects over the last minutes, as [since, aspect] in seconds of the run; then those foreseen. */
    groups: { name: string; forWalkers: boolean; past: [number, Aspect][]; coming: [number, Aspect][] }[];
  };
  /** Seconds of the run. */
  time: number;
}

/** Columns of equal length, one row for each sample. */
export interface Measures {
  time: number[];
  /** Vehicles an hour. */
  flow: number[];
  /** Mean seconds for each vehicle, or null where none passed. */
  delay: (number | null)[];
  /** Metres: the longest. */
  queue: number[];
}

/** The controls that all tabs share, beyond those in a frame. */
export interface Settings {
  /** Added to a frame's time, it gives the time of day. */
  clockStart: number;
  /** Likewise for the sun. It differs where the scenario names no time of day, as the sun is then up all the same. */
  sunStart: number;
  /** For each kind that demand asks for: the factor on its share, and the share that results, from 0 to 1. */
  mix: { kind: Kind; factor: number; share: number }[];
  /** The factor on the number of walkers. */
  walkers: number;
  /** What the picker offers, and which of them runs. */
  scenarios: { id: string; name: string }[];
  scenario: string;
  /** Why the last one that was asked for could not be opened, and how many times that has happened. */
  failure?: { scenario: string; message: string; count: number };
}

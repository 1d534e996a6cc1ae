// The one interface through which the viewer reaches an engine.

export type Kind = "car" | "van" | "bus" | "truck" | "motorcycle" | "bike" | "ebike" | "scooter";

export interface VehicleType {
  kind: Kind;
  /** Tells apart the riders, whose `kind` is always "bike". */
  model?: Kind;
  length: number;
  width: number;
  height: number;
}

export interface Site {
  name: string;
  step: number;
  /** The time of day at which the run starts, in seconds. */
  clockStart: number;
  /** With `heightUnit`, turns the heights in a frame into metres. */
  lowest: number;
  heightUnit: number;
  types: VehicleType[];
  /** How many groups each signal has. */
  signalGroups: number[];
  /** How far paving is drawn above the ground of the engine. */
  pavingHeight?: number;
}

/** Metres and radians: x east, y north, z up, heading counter-clockwise from east. */
export interface Pose {
  x: number;
  y: number;
  z: number;
  heading: number;
  /** Rise over run, nose up. */
  slope: number;
}

export interface Body extends Pose {
  serial: number;
  type: number;
  speed: number;
  braking: boolean;
}

export interface Walker extends Omit<Pose, "slope"> {
  serial: number;
  speed: number;
  /** At a kerb. */
  waiting: boolean;
}

export const aspects = ["red", "redYellow", "yellow", "green", "permitted", "stopThenGo", "flashing", "dark"] as const;
export type Aspect = (typeof aspects)[number] | "advance";

export interface Frame {
  time: number;
  speed: number;
  demand: number;
  paused: boolean;
  finished: boolean;
  waiting: number;
  arrived: number;
  removed: number;
  bodies: Body[];
  /** By signal, then by group. */
  aspects: Aspect[][];
  /** Whole seconds, likewise. Zero where none is shown. */
  countdowns?: number[][];
  walkers?: Walker[];
}

export type Command = { command: "pause" | "resume" | "step" } | { command: "speed" | "demand"; value: number };

export interface EngineListener {
  /** Comes before any frame, and again after each reconnection. `scenery` is a binary glTF file. */
  onSite(site: Site, scenery: ArrayBuffer): Promise<void>;
  onFrame(frame: Frame): void;
  onTrouble(message: string): void;
}

export interface Engine {
  start(listener: EngineListener): void;
  send(command: Command): void;
}

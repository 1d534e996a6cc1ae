// The one interface through which the viewer reaches an engine.

import type { Rosters } from "./roster.ts";
import type { Notices, Questions } from "./talk.ts";

export type Kind = "car" | "van" | "bus" | "truck" | "motorcycle" | "bike" | "ebike" | "scooter";

export interface VehicleType {
  kind: Kind;
  /** Tells apart the riders, whose `kind` is always "bike". */
  model?: Kind;
  length: number;
  width: number;
  height: number;
}

export type Triple = [number, number, number];
export type CarShape = "hatchback" | "saloon" | "van" | "offroader" | "rover";

/** Of a rigid-body car. Heights are above level ground, for the car at rest. */
export interface CarModel {
  name: string;
  limitRpm: number;
  /** Metres a second. */
  topSpeed: number;
  shape: CarShape;
  length: number;
  width: number;
  height: number;
  clearance: number;
  massHeight: number;
  /** Of the middle of the body. */
  massAhead: number;
  tyreRadius: number;
  tyreWidth: number;
  /** From the front. `ahead` is from the centre of mass. */
  axles: { ahead: number; track: number }[];
  /** How far a wheel can be drawn up, if the car has struts. */
  strutRise?: number;
}

/** A point of a car or of a loose prop, in its own axes, or else of the site. */
export interface Anchor {
  car?: number;
  prop?: number;
  point: Triple;
}

export type Difficulty = "easy" | "normal" | "hard";

/** What a game offers, and its ground for a minimap. */
export interface GameSite {
  /** The names of models. */
  cars: string[];
  opponents: number;
  difficulty: Difficulty;
  seconds: number;
  /** `ground` has a letter for each cell, row by row from the south: w water, s sand, g grass, r rock, t tarmac. */
  map: { west: number; south: number; cell: number; columns: number; rows: number; ground: string };
  fences: [number, number, number, number][];
  ramps: [number, number][];
}

export type Pair = [number, number];

/** The squares of a large site, as columns and rows that are counted east and north from the origin. */
export interface Tiling {
  /** In metres. */
  size: number;
  first: Pair;
  last: Pair;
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
  drivingSide?: "left" | "right";
  /** Only a large site has them. Its frames hold just what the camera sees. */
  tiles?: Tiling;
  hasRoads?: boolean;
  hasWalkers?: boolean;
  carModels?: CarModel[];
  cars?: { name: string; model: number; hasCourse: boolean }[];
  /** The indices in `carModels` of those that may be driven. */
  garage?: number[];
  game?: GameSite;
  /** In a replay, or by a view-only link, where nothing can be driven. */
  readOnly?: boolean;
  /** By a view-only link, where the engine obeys nothing at all. */
  viewOnly?: boolean;
  editable?: boolean;
  /** Only in an exported page, which can have none: whether its scenario had any. */
  rigidBodies?: "none" | "leftOut";
  /** The same from one edit of a scenario to the next. */
  lineage?: string;
  /** Ten numbers for each triangle: its corners in thousandths of a prop's size, and its colour. */
  propShapes?: number[][];
  /** The loose ones. */
  props?: { shape: number; size: Triple }[];
  springs?: { from: Anchor; to: Anchor }[];
  /** For the map that it was made from. */
  credit?: string;
  /** Those that can be inspected. A `name` is an id, and a `label` is for people. */
  junctions?: { name: string; label?: string; centre: Triple; radius: number; hasSignal: boolean }[];
  /** The paths of six images, seen from inside with the horizon level: east, west, up, down, north and south. */
  skybox?: string[];
  /** The paths of the user's own binary glTF files, by the kind that they stand for. */
  models?: Partial<Record<Kind | "pedestrian", string>>;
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
  /** 0 is off, 1 left, 2 right and 3 both. */
  indicator?: number;
  /** Of its path, in radians to the left for each metre. The viewer works it out from the frames so far. */
  bend?: number;
}

export interface Walker extends Omit<Pose, "slope"> {
  serial: number;
  speed: number;
  /** At a kerb. */
  waiting: boolean;
}

/** Where a rigid body is. Its own axes are x ahead, y to its left and z up. */
export interface Placement {
  position: Triple;
  /** A quaternion: x, y, z and w. */
  rotation: [number, number, number, number];
}

export interface Wheel {
  /** In the car's own axes. */
  centre: Triple;
  /** How far it has rolled forwards, within one turn. */
  angle: number;
  spin: number;
  steer: number;
  travel: number;
  strut: number;
}

/** A rigid-body car, placed by its centre of mass. */
export interface Car extends Placement {
  velocity: Triple;
  /** Negative backwards. */
  speed: number;
  rpm: number;
  /** -1 is reverse, and 0 neutral. */
  gear: number;
  braking: boolean;
  levelling: boolean;
  autopilot: boolean;
  laps: number;
  /** Changes when it is set upright somewhere else. */
  resets: number;
  /** From the front, the left before the right. */
  wheels: Wheel[];
}

/** A rigid-body car that has joined the run. It has either a `model` or a `type`. */
export interface Guest extends Car {
  /** Comes after those of the site's cars, and may be another's once this one has left. */
  index: number;
  /** Never used twice in a run. */
  number: number;
  /** An index in the site's `carModels`. */
  model?: number;
  /** An index in the site's `types`: it looks like that vehicle, with its centre of mass over the middle. */
  type?: number;
  /** Of the vehicle that it was, or 0. */
  serial: number;
  massHeight: number;
  hazard: boolean;
}

/** Somebody is at the wheel of the car with this index. */
export interface Seat {
  driver: number;
  car: number;
  steer: number;
  throttle: number;
}

export interface CarControls {
  /** From -1 to 1, to the left. */
  steer: number;
  /** From -1 to 1. Negative drives backwards. */
  throttle: number;
  brake: number;
  handbrake: boolean;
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
  /** Like `walkers`, slow to read in a large run. movers.ts has the quick ways. */
  bodies: Body[];
  /** The same vehicles and walkers, in columns. */
  rosters?: Rosters;
  /** Set if it holds only what a camera sees: that camera's `id`, and how many there are on the whole site. */
  part?: { camera: number; vehicles: number; walkers: number };
  /** By signal, then by group. A frame that is a `part` has gaps for the signals that are out of sight. */
  aspects: Aspect[][];
  /** Whole seconds, likewise. Zero where none is shown. */
  countdowns?: number[][];
  walkers?: Walker[];
  /** In the order of the site's lists. */
  cars?: Car[];
  props?: Placement[];
  guests?: Guest[];
  seats?: Seat[];
}

export type Command =
  | { command: "pause" | "resume" | "step" }
  | { command: "speed" | "demand"; value: number }
  | { command: "reset"; car: number }
  | { command: "levelling"; car: number; value: boolean }
  | { command: "walkers" | "timeOfDay"; value: number }
  | { command: "mix"; kind: Kind; value: number }
  | { command: "green"; signal: number; phase: number; value: number }
  | { command: "open"; scenario: string }
  | { command: "drive"; model?: string; near?: [number, number] }
  | { command: "drive"; vehicle: number }
  | { command: "drive"; car: number }
  | ({ command: "steer" } & CarControls)
  | { command: "autopilot" | "recover" | "leave" }
  | {
      command: "play";
      order: "join" | "leave" | "start" | "stop";
      model?: string;
      opponents?: number;
      difficulty?: Difficulty;
      seconds?: number;
    };

/** What a camera sees of a large site. */
export interface CameraReport {
  id: number;
  /** Convex and counter-clockwise. */
  ground: Pair[];
  eye: Pair;
  /** The serials of those who are wanted wherever they are. */
  vehicle?: number;
  walker?: number;
}

export interface EngineListener {
  /** Comes before any frame, and again after each reconnection. `scenery` is a binary glTF file: of a site in tiles, the ground. */
  onSite(site: Site, scenery: ArrayBuffer): Promise<void>;
  onFrame(frame: Frame): void;
  /** The topics that have changed. All of them come after each connection. */
  onNotices(notices: Partial<Notices>): void;
  /** The number that this connection has in seats and in a game. It comes in answer to `drive`, and to joining. */
  onDriver(driver: number): void;
  onTrouble(message: string): void;
}

export interface Engine {
  start(listener: EngineListener): void;
  send(message: Command | { camera: CameraReport }): void;
  /** Gives null if there is no such thing, or no connection. */
  ask<Topic extends keyof Questions>(
    topic: Topic,
    details: Questions[Topic]["details"],
  ): Promise<Questions[Topic]["answer"] | null>;
  file(path: string): Promise<ArrayBuffer>;
}

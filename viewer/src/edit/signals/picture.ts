// What the engine says of a signal, as the `extra` of a sheet. In a signal with stages, each stage is a phase here.

import type { Triple } from "../../engine.ts";
import { groupName } from "../../ui/group-names.ts";
import type { Sheet } from "../messages.ts";
import { word } from "../words.ts";

/** The movements from one road to another, a crosswalk, or a group of a signal with stages. */
export interface Stream {
  name: string;
  road: string;
  turn?: "straight" | "left" | "right" | "u_turn" | "crosswalk";
  lines: Triple[][];
}

export interface Light {
  state: "protected" | "permitted" | "yellow" | "free" | "conflict";
  /** How the phase names it, or its aspect in a stage. */
  way: string;
  /** The stream that it conflicts with. */
  with?: number;
}

export const timeKeys = ["green", "max_green", "yellow", "all_red"] as const;
export type TimeKey = (typeof timeKeys)[number];

export interface Phase extends Partial<Record<TimeKey, number>> {
  number: number;
  ring: number;
  /** How many barriers come before it. */
  side: number;
  /** By which people start before the green. */
  lead: number;
  green: number;
  least: number;
  lights: Light[];
}

export interface Plan {
  id: string;
  isWritten: boolean;
  isActuated: boolean;
  flashes: boolean;
  cycle: number;
  longestCycle: number;
  phases: Phase[];
}

export interface Picture {
  signal: string;
  hasStages: boolean;
  streams: Stream[];
  plans: Plan[];
}

export function pictureIn(sheet: Sheet | undefined): Picture | undefined {
  const extra = sheet?.extra;
  return typeof extra === "object" && extra !== null && "signal" in extra ? (extra as Picture) : undefined;
}

export const states = {
  protected: { label: "Protected", colour: "#1fd675" },
  permitted: { label: "Gives way", colour: "#ffd23d" },
  yellow: { label: "Yellow", colour: "#ff9a3d" },
  free: { label: "Can be added", colour: "#dfe9f5" },
  conflict: { label: "Conflicts", colour: "#c8473f" },
};

export const goes = ({ state }: Light) => state === "protected" || state === "permitted";

const turnLabels = {
  straight: "straight on",
  left: "left turn",
  right: "right turn",
  u_turn: "U-turn",
  crosswalk: "crosswalk",
};

/** The part of its name that is not its road. Where two turn alike, the road that each goes to tells them apart. */
export function turnOf({ name, road, turn }: Stream): string {
  if (!turn) return name;
  const isPlain = turn === "crosswalk" || name === `${road}:${turn}`;
  return isPlain ? word(turnLabels[turn]) : `${word(turnLabels[turn])} → ${name.slice(road.length + 1)}`;
}

export const nameOf = (stream: Stream) =>
  stream.turn ? `${groupName(stream.road)} ${turnOf(stream)}` : `${stream.name} ${groupName(stream.road)}`;

/** With the phrase's {0} and {1} filled in. */
export const phrase = (english: string, ...values: (string | number)[]) =>
  word(english).replace(/\{(\d)\}/g, (_, i: string) => String(values[Number(i)]));

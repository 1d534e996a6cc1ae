import { Watched } from "../../view-state.ts";

/** What a tool can be set to. Each keeps its value while the page is open. */
export type Option =
  | { type: "choice"; label: string; value: Watched<string>; among: readonly string[] }
  | { type: "range"; label: string; value: Watched<number>; min: number; max: number; step: number; unit: string }
  | { type: "flag"; label: string; value: Watched<boolean> }
  | { type: "file"; label: string; value: Watched<string>; accept: string };

export const choice = (label: string, among: readonly [string, ...string[]]) =>
  ({ type: "choice", label, among, value: new Watched(among[0]) }) satisfies Option;

export const range = (label: string, usual: number, [min, max, step]: [number, number, number], unit = "") =>
  ({ type: "range", label, min, max, step, unit, value: new Watched(usual) }) satisfies Option;

export const flag = (label: string) => ({ type: "flag", label, value: new Watched(false) }) satisfies Option;

export const file = (label: string, accept: string) =>
  ({ type: "file", label, accept, value: new Watched("") }) satisfies Option;

// What the editor and the engine tell each other. docs/protocol.md describes it.

import type { Triple } from "../engine.ts";

export type Pair = [number, number];

/** A thing that can be selected. `part` is one of its points. */
export interface Ref {
  kind: string;
  id: string;
  part?: number;
}

export interface Handle {
  ref: Ref;
  role: string;
  at: Triple;
  /** Radians. With one, it can be turned. */
  angle?: number;
  /** Of its footprint. */
  size?: Pair;
  scales?: boolean;
}

export interface Line {
  ref: Ref;
  role: string;
  points: Triple[];
  /** Within which it can be picked. */
  width?: number;
  arrows?: boolean;
}

export interface Outline {
  handles: Handle[];
  lines: Line[];
}

export interface Field {
  key: string;
  label: string;
  type: "number" | "whole" | "text" | "flag" | "choice" | "choices" | "shares" | "note";
  value?: unknown;
  isSet: boolean;
  unit?: string;
  least?: number;
  most?: number;
  options?: string[];
}

export interface Request {
  op: string;
  ref?: Partial<Ref>;
  [detail: string]: unknown;
}

export interface Button {
  label: string;
  request: Request;
  /** What the user then picks on the site: "point" (sent as `at`), "points", or a kind (sent as `to`). */
  picks?: string;
}

export interface Group {
  title: string;
  fields: Field[];
  buttons: Button[];
  links: { label: string; ref: Ref }[];
}

export interface Sheet {
  title: string;
  groups: Group[];
  extra?: unknown;
}

export interface Finding {
  message: string;
  place?: Triple;
  ref?: Ref;
}

export interface FileState {
  name: string;
  folder: string;
  /** It is new, an example or an imported file, and is saved only under a new name. */
  needsName: boolean;
  isDirty: boolean;
  /** The unsaved edits are from before the engine last stopped. */
  isRecovered: boolean;
  /** The file has changed on disk while there are unsaved edits. */
  hasConflict: boolean;
  /** Why the file on disk could not be loaded. */
  trouble?: string;
}

/** Comes on connection, and after each change. */
export interface Draft {
  revision: number;
  outline: Outline;
  findings: Finding[];
  canUndo: boolean;
  canRedo: boolean;
  file: FileState;
}

/** The answer to a request. One that is refused has changed nothing. */
export interface Answer {
  select?: Ref;
  sheet?: Sheet;
  /** Of an upload: the name by which a scenario refers to it. */
  file?: string;
  refusal?: Finding;
  /** What the edit took from other things. */
  also?: string;
}

/** The engine's side of the editor. */
export interface EditLink {
  /** `onDraft` gets undefined while there is no connection. */
  open(onDraft: (draft: Draft | undefined) => void): void;
  close(): void;
  request(request: Request): Promise<Answer>;
  upload(file: File): Promise<Answer>;
}

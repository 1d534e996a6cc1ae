import type { Triple } from "../../engine.ts";
import type { Lens } from "../canvas/lens.ts";
import type { Plot } from "../canvas/plot.ts";
import type { Outline, Pair } from "../messages.ts";

/** The pointer, and all that is needed to say what it points at. */
export interface Pointer {
  pixel: Pair;
  /** On the land or a road. Nothing in the sky. */
  at?: Triple;
  lens: Lens;
  outline: Outline;
  hasGrid: boolean;
  /** Shift. */
  isStepped: boolean;
  /** Alt. */
  isFree: boolean;
}

/** What is shown beside the lines. */
export interface Feedback {
  /** Next to the pointer. */
  label?: string;
  /** As in CSS. */
  cursor?: string;
  /** Two corners, in pixels. */
  box?: [Pair, Pair];
}

/** A press that the camera does not get. Unless the pointer moves, it is a click instead. */
export interface Drag {
  move(pointer: Pointer): void;
  /** It stays on show until this is done. */
  end(): Promise<unknown> | undefined;
  paint(plot: Plot, pointer: Pointer): Feedback;
}

export interface Tool {
  /** One line, in English. */
  hint(): string;
  press?(pointer: Pointer): Drag | undefined;
  /** `count` is 2 for the second click of a double one. */
  click(pointer: Pointer, count: number): Promise<unknown> | undefined;
  /** Takes Enter, Backspace or Escape, or else gives false. */
  key?(key: string): Promise<unknown> | boolean;
  paint(plot: Plot, pointer: Pointer): Feedback;
}

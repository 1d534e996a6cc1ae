import type { Actions } from "../actions.ts";
import { isOnShow } from "../dom.ts";
import type { Engine, Frame, Site } from "../engine.ts";
import type { ViewState } from "../view-state.ts";
import type { Shortcuts } from "./shortcuts.ts";
import { throttle } from "./throttle.ts";

/** All that a part of the page may use. */
export interface Context {
  engine: Engine;
  state: ViewState;
  actions: Actions;
  shortcuts: Shortcuts;
  /** Has every part shown again, without waiting for a frame. */
  refresh: () => void;
}

/** A part of the page. */
export interface Part {
  readonly root: HTMLElement;
  /** A site has been opened, or the same one again. If it is an edit of an `earlier` one, the user's choices stay. */
  visit?(site: Site, earlier?: Site): void;
  /** Comes ten times a second at most: after frames, and when the settings, selection, language or layout change. */
  show?(site: Site, frame: Frame): void;
}

/** Gives a function for `show` to call, which runs `ask` a few times a second at most, and only while `root` is seen. */
export const poll = (root: HTMLElement, ask: () => Promise<void>, restMs = 250) =>
  throttle(restMs, () => (isOnShow(root) ? ask() : undefined));

// Working the game's screens without a pointer.

import { isOnShow } from "../dom.ts";
import { connectedPads, type Pad } from "../drive/gamepads.ts";

/** `accept`, `back` and `start` are a gamepad's A, B and Start. */
export type Move = "up" | "down" | "left" | "right" | "accept" | "back" | "escape" | "enter" | "start";

const keys: Record<string, Move> = {
  ArrowUp: "up",
  ArrowDown: "down",
  ArrowLeft: "left",
  ArrowRight: "right",
  Enter: "enter",
  Escape: "escape",
};
/** Of the standard layout. */
const padButtons: Record<number, Move> = {
  0: "accept",
  1: "back",
  9: "start",
  12: "up",
  13: "down",
  14: "left",
  15: "right",
};
/** Those of the run's own controls, which are hidden in a game. */
const transportKeys = [" ", ".", "[", "]"];
const [pollMs, leastTilt] = [40, 0.6];

function heldOn({ buttons, axes: [across = 0, down = 0] }: Pad): Move[] {
  const held = buttons.flatMap(({ pressed }, i) => (pressed ? (padButtons[i] ?? []) : []));
  if (Math.abs(across) > leastTilt) held.push(across < 0 ? "left" : "right");
  else if (Math.abs(down) > leastTilt) held.push(down < 0 ? "up" : "down");
  return held;
}

/** The page's other panels keep their keys: a sheet, an open drawer, or the rail while it has the focus. */
function isForPanels({ key, target }: KeyboardEvent): boolean {
  const covers = [...document.querySelectorAll<HTMLElement>("dialog[open], #drawers")].some(isOnShow);
  if (key === "Escape") return covers;
  return target instanceof Element && target.closest("dialog, #side") !== null;
}

/** Tells `onMove` of each press, until `signal` ends it. That says whether it had a use for the move. */
export function listenForMoves(onMove: (move: Move) => boolean, signal: AbortSignal): void {
  const onKey = (event: KeyboardEvent) => {
    if (transportKeys.includes(event.key)) event.stopPropagation();
    const move = keys[event.key];
    if (!move || event.ctrlKey || event.metaKey || event.altKey || isForPanels(event)) return;
    // A key that was held for driving must not work the screen that comes next.
    if (event.repeat) {
      if (move === "enter") event.preventDefault();
    } else if (onMove(move)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    }
  };
  addEventListener("keydown", onKey, { capture: true, signal });

  let before: Set<Move> | undefined;
  const timer = setInterval(() => {
    const held = new Set(connectedPads().flatMap(heldOn));
    // Every window hears a gamepad.
    for (const move of held) if (before?.has(move) === false && document.hasFocus()) onMove(move);
    before = held;
  }, pollMs);
  signal.addEventListener("abort", () => {
    clearInterval(timer);
  });
}

const buttonsIn = (holder: Element) => [...holder.querySelectorAll<HTMLElement>("button:not([hidden])")];

export const primaryOf = (screen: HTMLElement) => screen.querySelector<HTMLElement>(".primary");

export const focusedIn = (screen: HTMLElement) => buttonsIn(screen).find((each) => each === document.activeElement);

/** Up and down go from line to line. Left and right go along one, and choose as they go. */
export function moveFocus(screen: HTMLElement, move: "up" | "down" | "left" | "right"): void {
  const lines = [...screen.querySelectorAll(".line")].map(buttonsIn);
  const from = focusedIn(screen) ?? primaryOf(screen);
  const at = lines.findIndex((buttons) => from && buttons.includes(from));
  const by = move === "up" || move === "left" ? -1 : 1;
  const isAlong = move === "left" || move === "right";
  const buttons = lines.at(isAlong ? at : (at + by) % lines.length) ?? [];
  const chosen = buttons.find(({ ariaPressed }) => ariaPressed === "true") ?? buttons[0];
  const to = isAlong ? (buttons[buttons.findIndex((each) => each === from) + by] ?? from) : chosen;
  if (to?.ariaPressed === "false") to.click();
  to?.focus({ focusVisible: true });
}

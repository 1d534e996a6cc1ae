// The building blocks of every panel.

import { type Child, make, setShown, setText } from "../dom.ts";
import type { Watched } from "../view-state.ts";
import { type Icon, icon } from "./icons.ts";
import { named, type Phrase, say, saying } from "./language.ts";

export const button = (onclick: () => void, ...content: Child[]) =>
  make("button", { type: "button", onclick }, ...content);

export function iconButton(picture: Icon, name: Phrase, onPress: () => void): HTMLButtonElement {
  const made = named(button(onPress, icon(picture)), name);
  made.className = "square";
  return made;
}

export function setPressed(target: HTMLElement, pressed: boolean): void {
  if (target.ariaPressed !== String(pressed)) target.ariaPressed = String(pressed);
}

/** Buttons side by side, of which one may be pressed. */
export const segments = (name: Phrase, ...buttons: HTMLElement[]) =>
  named(make("div", { className: "segments", role: "group" }, ...buttons), name);

/** A button that gives `watched` this value, and is pressed while it has it. */
export function choice<Value>(watched: Watched<Value>, value: Value, made: HTMLButtonElement): HTMLButtonElement {
  made.addEventListener("click", () => (watched.value = value));
  watched.watch((now) => {
    setPressed(made, now === value);
  });
  return made;
}

export function switchRow(name: Phrase, onChange: (on: boolean) => void) {
  const input = make("input", { type: "checkbox", role: "switch" });
  input.addEventListener("change", () => {
    onChange(input.checked);
  });
  return { root: make("label", "switch", say(name), input), input };
}

/** A switch that is one with `watched`. */
export function toggle(name: Phrase, watched: Watched<boolean>): HTMLElement {
  const { root, input } = switchRow(name, (on) => (watched.value = on));
  watched.watch((on) => (input.checked = on));
  return root;
}

export const section = (title: Phrase, ...content: Child[]) =>
  make("section", "section", saying(make("h3"), title), ...content);

/** Holds controls that send commands. They are disabled while there is no engine. */
export const engineControls = (...content: Child[]) => make("fieldset", "needs-engine", ...content);

/** A name and its value, as a row of a `dl`. */
export class Readout {
  readonly value = make("dd");
  readonly root: HTMLElement;

  constructor(name: Phrase, className = "") {
    this.value.className = className;
    this.root = make("div", { hidden: true }, saying(make("dt"), name), this.value);
  }

  /** With no text, the row is hidden. */
  show(text: string | undefined): void {
    setShown(this.root, text !== undefined);
    setText(this.value, text ?? "");
  }
}

export const readouts = (...rows: Readout[]) => make("dl", "readouts", ...rows.map(({ root }) => root));

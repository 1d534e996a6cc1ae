import { type Child, make } from "../dom.ts";
import { iconButton, section } from "./controls.ts";
import { named, type Phrase, say, saying } from "./language.ts";
import { nameOfKey, type Shortcuts } from "./shortcuts.ts";

const gestures = ["click", "drag", "pan", "zoom"] as const;

/** A sheet in the middle of the page, which holds the focus until it is closed. */
export function modal(title: Phrase, body: HTMLElement): HTMLDialogElement {
  const dialog = named(make("dialog", "card sheet"), title);
  const close = () => {
    dialog.close();
  };
  body.classList.add("body");
  dialog.append(make("header", {}, saying(make("h2"), title), iconButton("close", "close", close)), body);
  // Only a click on the backdrop has the dialog itself as its target.
  dialog.addEventListener("click", ({ target }) => {
    if (target === dialog) close();
  });
  return dialog;
}

/** The sheet that lists every shortcut and gesture, and the button that opens it. */
export function help(shortcuts: Shortcuts): { sheet: HTMLElement; opener: HTMLElement } {
  const row = (does: Phrase, how: Child) => make("div", {}, saying(make("dt"), does), make("dd", {}, how));
  const keys = make("dl", "readouts keys");
  const pointer = make("dl", "readouts", ...gestures.map((name) => row(`help.${name}.does`, say(`help.${name}`))));
  const sheet = modal("help", make("div", {}, section("help.pointer", pointer), section("help.keys", keys)));
  const opener = iconButton("help", "help", () => {
    keys.replaceChildren(...shortcuts.all.map(({ key, does }) => row(does, make("kbd", {}, nameOfKey(key)))));
    if (sheet.open) sheet.close();
    else sheet.showModal();
  });
  return { sheet, opener: shortcuts.press("?", "help", opener) };
}

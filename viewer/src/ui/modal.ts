import { make } from "../dom.ts";
import { iconButton } from "./controls.ts";
import { named, type Phrase, saying } from "./language.ts";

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

// For elements that last as long as the page, and follow its language.

import { make, setText } from "../../dom.ts";
import { language } from "../../ui/language.ts";
import { word } from "../words.ts";

export function worded(english: string, target: HTMLElement = make("span")): HTMLElement {
  language.watch(() => {
    setText(target, word(english));
  });
  return target;
}

/** Gives an element its accessible name, and a button its tip too. */
export function titled<Target extends HTMLElement>(target: Target, english: string, key?: string): Target {
  language.watch(() => {
    target.ariaLabel = word(english);
    if (target.matches("button")) target.title = key ? `${word(english)} (${key})` : word(english);
  });
  if (key) target.ariaKeyShortcuts = key.replace("Ctrl", "Control");
  return target;
}

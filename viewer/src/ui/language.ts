import { Watched } from "../view-state.ts";
import { english, type Phrase } from "./words/english.ts";
import { chinese } from "./words/chinese.ts";

export type { Phrase };

const dictionaries = { en: english, "zh-Hans": chinese };
export type Language = keyof typeof dictionaries;

export const language = new Watched<Language>("en");

/** The first of these language tags that there is a dictionary for. */
export function chooseLanguage(tags: readonly (string | null)[]): Language {
  const known = tags.map((tag) => tag?.toLowerCase().split(/[-_]/)[0]).find((tag) => tag === "en" || tag === "zh");
  return known === "zh" ? "zh-Hans" : "en";
}

/** A phrase in pieces, with `values` in the places of {0}, {1} and so on. */
export function piecesOf<Value>(phrase: Phrase, ...values: Value[]): (Value | string)[] {
  const pieces = dictionaries[language.value][phrase].split(/\{(\d)\}/);
  return pieces.map((piece, i) => (i % 2 === 0 ? piece : (values[Number(piece)] ?? "")));
}

/** A phrase in the present language. */
export const t = (phrase: Phrase, ...values: (string | number)[]) => piecesOf(phrase, ...values).join("");

function translate(target: HTMLElement): void {
  const { says, named, key } = target.dataset as { says?: Phrase; named?: Phrase; key?: string };
  if (says) target.textContent = t(says);
  if (!named) return;
  target.ariaLabel = t(named);
  if (target.matches("button, select")) target.title = key ? `${t(named)} (${key})` : t(named);
}

/** Gives an element a text that follows the language. */
export function saying<Target extends HTMLElement>(target: Target, phrase: Phrase): Target {
  if (target.dataset.says === phrase) return target;
  target.dataset.says = phrase;
  translate(target);
  return target;
}

/** Gives an element an accessible name that follows the language. A button shows it as its tip. */
export function named<Target extends HTMLElement>(target: Target, phrase: Phrase): Target {
  if (target.dataset.named === phrase) return target;
  target.dataset.named = phrase;
  translate(target);
  return target;
}

export const say = (phrase: Phrase) => saying(document.createElement("span"), phrase);

/** Follows the browser, unless `wanted` names a language. */
export function startLanguage(wanted: string | null): void {
  language.value = chooseLanguage([wanted, ...navigator.languages]);
  language.watch((tag) => {
    document.documentElement.lang = tag;
    for (const target of document.querySelectorAll<HTMLElement>("[data-says], [data-named]")) translate(target);
  });
}

/** The choice goes into the page's address, so that it outlasts a reload. */
export function switchLanguage(): void {
  language.value = language.value === "en" ? "zh-Hans" : "en";
  const address = new URL(location.href);
  address.searchParams.set("lang", language.value);
  history.replaceState(null, "", address);
}

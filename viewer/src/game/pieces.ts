// The building blocks of the game's screens.

import { type Child, make, makeSvg } from "../dom.ts";
import type { CarShape } from "../engine.ts";
import { colourOfCar } from "../picture/palettes.ts";
import { nameOfModel } from "../ui/car-names.ts";
import { button } from "../ui/controls.ts";
import { language, named, type Phrase, saying, t } from "../ui/language.ts";
import type { BestScore } from "./best-scores.ts";
import { nameOf, type Standing } from "./round.ts";

/** A card that has the keys while it is on show. */
export function screen(id: string, name: Phrase, ...content: Child[]): HTMLElement {
  const made = make(
    "section",
    { id, className: "card screen", role: "dialog", tabIndex: -1, hidden: true },
    ...content,
  );
  made.dataset.keepsKeys = "";
  return named(made, name);
}

/** The arrow keys go up and down from one such line of buttons to the next. */
export const line = (...buttons: HTMLElement[]) => make("div", "line", ...buttons);

/** A screen's `primary` action is what Enter does while no button has the focus. */
export function action(name: Phrase, onPress: () => void, kind: "primary" | "plain" = "plain"): HTMLButtonElement {
  return Object.assign(saying(button(onPress), name), { className: `action ${kind}` });
}

const contents = new WeakMap<HTMLElement, string>();

/** Fills `holder` afresh, unless `data` and the language are as they were the last time. */
export function fill(holder: HTMLElement, data: unknown, content: () => Child[]): void {
  const key = JSON.stringify([language.value, data]);
  if (contents.get(holder) === key) return;
  contents.set(holder, key);
  holder.replaceChildren(...content());
}

const drawing = (kind: string, viewBox: string, ...parts: SVGElement[]) =>
  makeSvg("svg", { class: kind, viewBox, "aria-hidden": "true" }, ...parts);

const shieldOutline = "M12 3l7.5 2.8v5.7c0 4.5-3 7.8-7.5 9.5c-4.5-1.7-7.5-5-7.5-9.5V5.8z";

export const shield = () => drawing("shield", "0 0 24 24", makeSvg("path", { d: shieldOutline }));

const profiles: Record<CarShape, { body: string; wheels: number[]; radius: number }> = {
  hatchback: { body: "M8 22v-8l5-7h18l8 6l9 2v7z", wheels: [16, 40], radius: 4 },
  saloon: { body: "M3 22v-8l9-1l6-5h14l7 5l13 2v7z", wheels: [14, 42], radius: 4 },
  van: { body: "M4 22V3h34l7 9l6 3v7z", wheels: [14, 42], radius: 4 },
  offroader: { body: "M6 20V3h28l4 7l12 1v9z", wheels: [15, 41], radius: 5.5 },
  rover: { body: "M7 15V9h28V3h6v3h-3v3h7l4 6z", wheels: [12, 28, 44], radius: 5 },
};

export function profileOf(shape: CarShape): SVGElement {
  const { body, wheels, radius } = profiles[shape];
  const circles = wheels.map((cx) => makeSvg("circle", { cx, cy: 26.5 - radius, r: radius }));
  return drawing("profile", "0 0 56 28", makeSvg("path", { d: body }), ...circles);
}

/** A player's name behind a dot in the car's colour. */
export function driverLabel(standing: Standing): HTMLElement {
  const label = make("span", "driver", standing.isMe ? t("game.you") : nameOf(standing));
  label.style.setProperty("--paint", colourOfCar(standing.car ?? 0));
  return label;
}

/** `fresh` is marked, if it is among them. */
export function bestList(best: BestScore[], fresh?: BestScore): HTMLElement {
  if (best.length === 0) return make("p", "note", t("game.best.none"));
  const dates = new Intl.DateTimeFormat(language.value, { month: "short", day: "numeric" });
  const row = (entry: BestScore) =>
    make(
      "li",
      entry === fresh ? "mine" : "",
      make("b", {}, String(entry.score)),
      make("span", {}, nameOfModel(entry.model)),
      make("span", "note", dates.format(entry.when)),
    );
  return make("ol", "best", ...best.map(row));
}

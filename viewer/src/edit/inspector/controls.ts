// One control for each type of field. Each shows a value and offers a new one; none knows of the engine.

import { make, setText } from "../../dom.ts";
import type { Field } from "../messages.ts";
import { word } from "../words.ts";

export interface Control {
  readonly root: HTMLElement;
  /** It stands under its label, not beside it. */
  readonly isWide?: boolean;
  /** Leaves alone what is being typed. */
  show(field: Field): void;
}

/** Null asks for the default, and undefined for the value that holds. */
export type Offer = (value: unknown) => void;

function textOf(value: unknown): string {
  if (typeof value === "number") return String(Number(value.toPrecision(8)));
  if (typeof value === "string" || typeof value === "boolean") return String(value);
  return Array.isArray(value) ? value.map(textOf).join(", ") : "";
}

/** Offers its text on Enter, or when it loses the focus. Escape takes back what was typed. */
function box(type: "number" | "text", name: string, onEnter: (text: string | undefined) => void) {
  const input = make("input", { type, ariaLabel: name, autocomplete: "off", spellcheck: false });
  let [shown, isTyping] = ["", false];
  const finish = () => {
    if (!isTyping) return;
    isTyping = false;
    onEnter(input.validity.badInput ? undefined : input.value);
  };
  input.addEventListener("input", () => (isTyping = true));
  input.addEventListener("change", finish);
  input.addEventListener("blur", finish);
  input.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && !event.isComposing) finish();
    if (event.key !== "Escape") return;
    event.stopPropagation();
    [input.value, isTyping] = [shown, false];
    input.blur();
  });
  const show = (text: string) => {
    shown = text;
    if (!isTyping && (input.value !== text || input.validity.badInput)) input.value = text;
  };
  return { input, show };
}

function number({ label, type, unit }: Field, offer: Offer): Control {
  const { input, show } = box("number", word(label), (text) => {
    offer(text === "" ? null : text && Number(text));
  });
  input.step = type === "whole" ? "1" : "any";
  return {
    root: make("span", "entry", input, ...(unit ? [make("span", "unit", word(unit))] : [])),
    show({ value, least, most }) {
      [input.min, input.max] = [textOf(least), textOf(most)];
      input.title = least === undefined && most === undefined ? "" : `${input.min} … ${input.max}`;
      show(textOf(value));
    },
  };
}

function text({ label }: Field, offer: Offer): Control {
  const { input, show } = box("text", word(label), (typed) => {
    offer(typed === "" ? null : typed);
  });
  return {
    root: make("span", "entry", input),
    show({ value }) {
      show(textOf(value));
    },
  };
}

function flag({ label }: Field, offer: Offer): Control {
  const input = make("input", { type: "checkbox", role: "switch", ariaLabel: word(label) });
  input.addEventListener("change", () => {
    offer(input.checked);
  });
  return { root: make("span", "switch", input), show: ({ value }) => (input.checked = value === true) };
}

const nameOf = (option: string) => (option === "" ? word("None") : word(option).replaceAll("_", " "));

function choice({ label, options = [] }: Field, offer: Offer): Control {
  const list = options.map((value) => make("option", { value }, nameOf(value)));
  // For a value that is not among the options, such as a mix that only the file can spell.
  const other = make("option", { disabled: true, hidden: true });
  const select = make("select", { ariaLabel: word(label) }, ...list, other);
  select.addEventListener("change", () => {
    offer(select.value === "" ? null : select.value);
  });
  return {
    root: select,
    show({ value }) {
      setText(other, textOf(value));
      (list.find((option) => option.value === textOf(value)) ?? other).selected = true;
    },
  };
}

function choices({ label, options = [] }: Field, offer: Offer): Control {
  const inputs = options.map((value) => make("input", { type: "checkbox", value }));
  const chips = inputs.map((input) => make("label", {}, input, nameOf(input.value)));
  const root = make("div", { className: "chips", role: "group", ariaLabel: word(label) }, ...chips);
  root.addEventListener("change", () => {
    offer(inputs.filter(({ checked }) => checked).map(({ value }) => value));
  });
  return {
    root,
    isWide: true,
    show({ value }) {
      const chosen = [value].flat().map(textOf);
      for (const input of inputs) input.checked = chosen.includes(input.value);
    },
  };
}

const weightsOf = ({ value }: Field) =>
  new Map(Object.entries(typeof value === "string" ? { [value]: 1 } : ((value ?? {}) as Record<string, number>)));

/** The options of a field, with any others that its shares name. */
export const optionsOf = (field: Field) => [
  ...new Set([...(field.options ?? []), ...(field.type === "shares" ? weightsOf(field).keys() : [])]),
];

function shares(field: Field, offer: Offer): Control {
  let weights = weightsOf(field);
  const rows = optionsOf(field).map((option) => {
    const { input, show } = box("number", `${word(field.label)}: ${nameOf(option)}`, (typed) => {
      if (typed !== undefined) weights.set(option, Number(typed));
      offer(typed === undefined ? undefined : Object.fromEntries([...weights].filter(([, weight]) => weight !== 0)));
    });
    Object.assign(input, { min: "0", step: "any", placeholder: "0" });
    const percent = make("span", "unit");
    return { option, show, percent, root: make("label", {}, nameOf(option), make("span", "entry", input, percent)) };
  });
  const root = make("div", { className: "shares", role: "group", ariaLabel: word(field.label) });
  root.append(...rows.map((row) => row.root));
  return {
    root,
    isWide: true,
    show(now) {
      weights = weightsOf(now);
      const total = [...weights.values()].reduce((sum, weight) => sum + weight, 0);
      for (const { option, show, percent } of rows) {
        const weight = weights.get(option);
        show(textOf(weight));
        setText(percent, weight ? `${Math.round((100 * weight) / total)}%` : "");
      }
    },
  };
}

function note({ label }: Field): Control {
  const root = make("output", { className: "note", ariaLabel: word(label), ariaLive: "off" });
  return {
    root,
    isWide: label === "",
    show({ value, unit }) {
      setText(root, `${word(textOf(value))} ${word(unit ?? "")}`.trim());
    },
  };
}

const makers = { number, whole: number, text, flag, choice, choices, shares, note };

export const controlFor = (field: Field, offer: Offer): Control => makers[field.type](field, offer);

// What the panel says of the stream that was picked last, and what it offers to do with it.

import { type Child, make } from "../../dom.ts";
import { button } from "../../ui/controls.ts";
import { word } from "../words.ts";
import { goes, nameOf, type Phase, phrase, type Picture, type Plan } from "./picture.ts";

/** Sends an op about the chosen phase. */
export type Act = (op: string, details?: object) => void;

const ways = { auto: "By right of way", protected: "Protected", permitted: "Gives way" };
const aspects = {
  red: "Red",
  red_yellow: "Red and yellow",
  yellow: "Yellow",
  green: "Protected",
  permitted: "Gives way",
  stop_then_go: "Stop, then go",
  flashing: "Flashing",
  dark: "Dark",
};

export function action(label: string, onPress: () => void, isEnabled = true): HTMLButtonElement {
  const made = Object.assign(button(onPress, word(label)), { disabled: !isEnabled });
  made.dataset.focus = label;
  return made;
}

export function menu(label: string, options: [string, string][], value: string, onChange: (value: string) => void) {
  const select = make(
    "select",
    { ariaLabel: word(label) },
    ...options.map(([key, text]) => make("option", { value: key }, text)),
  );
  select.value = value;
  select.dataset.focus = label;
  select.addEventListener("change", () => {
    onChange(select.value);
  });
  return select;
}

export function adviceOn(picture: Picture, plan: Plan, phase: Phase, index: number | undefined, act: Act): Child[] {
  const [own, light] = index === undefined ? [] : [picture.streams[index], phase.lights[index]];
  if (index === undefined || !own || !light)
    return [word("Click an arrow or a crosswalk on the junction to add it or take it out.")];
  const [stream, other] = [own.name, light.with === undefined ? undefined : picture.streams[light.with]];
  const served = plan.phases.filter(({ lights }) => lights[index] && goes(lights[index]));
  let text = phrase(
    picture.hasStages ? "{0} goes in stage {1}." : "{0} goes in phase {1}.",
    nameOf(own),
    served.map(({ number }) => number).join(", "),
  );
  if (served.length === 0) text = phrase("{0} has no green.", nameOf(own));
  if (other) text = phrase("{0} conflicts with {1}, which goes now.", nameOf(own), nameOf(other));

  const offers: HTMLElement[] = [];
  if (picture.hasStages || (goes(light) && own.turn !== "crosswalk")) {
    const options = Object.entries(picture.hasStages ? aspects : ways).map(([key, label]): [string, string] => [
      key,
      word(label),
    ]);
    offers.push(
      menu("How it goes", options, light.way, (way) => {
        act("pick", { stream, way });
      }),
    );
  }
  if (!picture.hasStages) {
    if (goes(light) && served.length > 1)
      offers.push(action("Only in this phase", act.bind(undefined, "move_here", { stream })));
    if (other) offers.push(action("Give it a new phase", act.bind(undefined, "add_phase", { stream })));
  }
  return [make("p", other ? "conflict" : "", text), make("div", "actions", ...offers)];
}

// The movements and crosswalks of one phase: as arrows on the junction, and as a list.

import { make } from "../../dom.ts";
import { button } from "../../ui/controls.ts";
import { groupName } from "../../ui/group-names.ts";
import type { Marks } from "../desk.ts";
import { word } from "../words.ts";
import { goes, type Light, nameOf, type Phase, type Picture, states, type Stream, turnOf } from "./picture.ts";

const highlight = "#ff4df0";
/** What goes is drawn over what does not. */
const layers = ["conflict", "free", "yellow", "permitted", "protected"];
const glyphs = { straight: "↑", left: "↰", right: "↱", u_turn: "↶", crosswalk: "☰" };

function lightsOf({ streams }: Picture, { lights }: Phase) {
  return streams.flatMap((stream, index) => (lights[index] ? [{ stream, light: lights[index], index }] : []));
}

export function marksOf(
  picture: Picture,
  phase: Phase,
  highlighted: number[],
  onPick: (stream: number) => void,
): Marks {
  const layerOf = ({ light, index }: { light: Light; index: number }) =>
    highlighted.includes(index) ? layers.length : layers.indexOf(light.state);
  const lines = lightsOf(picture, phase)
    .sort((a, b) => layerOf(a) - layerOf(b))
    .flatMap(({ stream, light, index }) =>
      stream.lines.map((points) => ({
        points,
        arrows: stream.turn !== "crosswalk",
        colour: highlighted.includes(index) ? highlight : states[light.state].colour,
        onPick: onPick.bind(undefined, index),
      })),
    );
  return { lines };
}

export function legendOf({ hasStages }: Picture): HTMLElement {
  const shown = Object.entries(states).filter(([state]) => hasStages || state !== "yellow");
  const entries = shown.map(([, { label, colour }]) => {
    const entry = make("li", {}, word(label));
    entry.style.setProperty("--swatch", colour);
    return entry;
  });
  return make("ul", "legend", ...entries);
}

function chip(stream: Stream, light: Light, isHighlighted: boolean, onPick: () => void): HTMLElement {
  const made = button(onPick, stream.turn && !/^\d+$/.test(stream.name) ? glyphs[stream.turn] : stream.name);
  const state = word(states[light.state].label);
  Object.assign(made, { ariaLabel: nameOf(stream), ariaPressed: String(goes(light)), ariaDescription: state });
  made.title = `${stream.turn ? turnOf(stream) : nameOf(stream)}: ${state}`;
  Object.assign(made.dataset, { focus: `stream ${stream.name}`, state: light.state });
  made.style.setProperty("--swatch", isHighlighted ? highlight : states[light.state].colour);
  return made;
}

/** A row for each road, and a button in it for each stream. */
export function listOf(
  picture: Picture,
  phase: Phase,
  highlighted: number[],
  onPick: (stream: number) => void,
): HTMLElement {
  const used = lightsOf(picture, phase).filter(({ stream }) => stream.lines.length > 0);
  const rows = [...Map.groupBy(used, ({ stream }) => stream.road)].map(([road, own]) => {
    const chips = own.map(({ stream, light, index }) =>
      chip(stream, light, highlighted.includes(index), onPick.bind(undefined, index)),
    );
    return make("li", {}, make("span", { title: road }, groupName(road)), ...chips);
  });
  return make("ul", { className: "streams", ariaLabel: word("Movements") }, ...rows);
}

import { make, setShown, setText } from "../../dom.ts";
import { button, choice } from "../../ui/controls.ts";
import { Slider } from "../../ui/slider.ts";
import type { Board } from "../canvas/board.ts";
import { legend } from "../canvas/looks.ts";
import type { Desk } from "../desk.ts";
import { allOptions, catalogue } from "../tools/catalogue.ts";
import type { Option } from "../tools/options.ts";
import { toolIcon } from "./icons.ts";
import { titled, worded } from "./wording.ts";

function controlFor(option: Option, id: string, desk: Desk): HTMLElement {
  switch (option.type) {
    case "choice": {
      const buttons = option.among.map((each) => choice(option.value, each, make("button", {}, worded(each))));
      return titled(make("div", { className: "segments", role: "group" }, ...buttons), option.label);
    }
    case "range": {
      const slider = new Slider(id, worded(option.label), option, (position) => (option.value.value = position));
      option.value.watch((value) => {
        slider.show(value, `${value}${option.unit}`);
      });
      return slider.root;
    }
    case "flag": {
      const input = make("input", { type: "checkbox", role: "switch" });
      input.onchange = () => (option.value.value = input.checked);
      return make("label", "switch", worded(option.label), input);
    }
    case "file": {
      const choose = async () => (option.value.value = (await desk.upload(option.accept)) ?? option.value.value);
      const name = make("p", "note message");
      option.value.watch(setText.bind(null, name));
      return make(
        "div",
        "upload",
        button(() => void choose(), worded(option.label)),
        name,
      );
    }
  }
}

function optionsPanel(desk: Desk, board: Board): HTMLElement {
  const controls = new Map(allOptions.map((option, i) => [option, controlFor(option, `tool-option-${i}`, desk)]));
  const root = make("div", { id: "edit-options" }, ...controls.values());
  const show = () => {
    const shown = board.entry.value.options?.() ?? [];
    for (const [option, control] of controls) setShown(control, shown.includes(option));
    setShown(root, shown.length > 0);
  };
  board.entry.watch(show);
  for (const { type, value } of allOptions) {
    // A number is read when it is needed, so that it can be changed in the middle of a sketch.
    if (type === "choice" || type === "file") value.watch(board.takeUpTool.bind(board));
    value.watch(show);
  }
  return root;
}

function legendList(): HTMLElement {
  const items = legend.map(([name, colour]) => {
    const item = make("li", {}, worded(name));
    item.style.setProperty("--swatch", colour);
    return item;
  });
  return make("ul", "legend", ...items);
}

/** The tools, the options of the one in hand, and what the colours mean. */
export function palette(desk: Desk, board: Board): HTMLElement {
  const buttons = catalogue.map((entry) => {
    const made = make("button", { type: "button", className: "tool" }, toolIcon(entry.icon), worded(entry.name));
    return choice(board.entry, entry, titled(made, entry.name, `Shift+${entry.letter}`));
  });
  const grid = button(() => (board.hasGrid.value = !board.hasGrid.value), toolIcon("grid"), worded("Grid"));
  grid.className = "tool";
  board.hasGrid.watch((isOn) => (grid.ariaPressed = String(isOn)));
  const tools = make("div", { className: "tools", role: "toolbar" }, ...buttons, titled(grid, "Grid", "Shift+G"));
  const content = [titled(tools, "Tools"), optionsPanel(desk, board), legendList()];
  return make("section", { id: "edit-palette", className: "card" }, ...content);
}

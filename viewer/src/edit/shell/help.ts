import { make } from "../../dom.ts";
import { catalogue } from "../tools/catalogue.ts";
import { worded } from "./wording.ts";

const keys: [string, ...string[]][] = [
  ["Undo", "Ctrl+Z"],
  ["Redo", "Ctrl+Y", "Ctrl+Shift+Z"],
  ["Save", "Ctrl+S"],
  ["Select all", "Ctrl+A"],
  ["Select more, or a box", "Shift"],
  ["Copy, paste", "Ctrl+C", "Ctrl+V"],
  ["Duplicate", "Ctrl+D"],
  ["Delete", "Delete"],
  ["Nudge", "←", "↑", "→", "↓"],
  ["Go to the selection", "F"],
  ["End a line", "Enter"],
  ["Take a point back", "Backspace"],
  ["Give up", "Esc"],
  ["Steps of 15°", "Shift"],
  ["No snapping", "Alt"],
  ["Grid", "Shift+G"],
  ...catalogue.map(({ name, letter }): [string, string] => [name, `Shift+${letter}`]),
];

/** The editor's section of the help sheet. */
export function editingHelp(): HTMLElement {
  const rows = keys.map(([does, ...names]) =>
    make("div", {}, worded(does, make("dt")), make("dd", {}, ...names.map((name) => make("kbd", {}, name)))),
  );
  const list = make("dl", "readouts", ...rows);
  return make("section", { id: "editing-keys", className: "section" }, worded("Editing", make("h3")), list);
}

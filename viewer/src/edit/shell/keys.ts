import type { Board } from "../canvas/board.ts";
import type { EditDesk } from "../edit-desk.ts";
import { catalogue, selecting } from "../tools/catalogue.ts";
import { Commands } from "../tools/commands.ts";

const arrows = ["ArrowRight", "ArrowUp", "ArrowLeft", "ArrowDown"];

/** Whether the control that has the focus makes its own use of this key. */
function isTaken({ target, key, ctrlKey, metaKey }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if (target.closest("dialog, textarea, input:not([type=range], [type=checkbox])")) return true;
  if (ctrlKey || metaKey) return false;
  if (target.closest("select, [data-keeps-keys]")) return true;
  return key === "Enter"
    ? target.matches("button, summary, a")
    : key.startsWith("Arrow") && target.matches("input, [role=slider]");
}

/** As in "Ctrl+Shift+Z". Command counts as Ctrl. */
const chordOf = ({ key, ctrlKey, metaKey, shiftKey }: KeyboardEvent) =>
  `${ctrlKey || metaKey ? "Ctrl+" : ""}${shiftKey ? "Shift+" : ""}${key.length === 1 ? key.toUpperCase() : key}`;

/** Gives a listener that takes the editor's keys before the viewer sees them. One that gives false leaves its key. */
export function keysFor(desk: EditDesk, board: Board): (event: KeyboardEvent) => void {
  const commands = new Commands(desk, board);
  const redo = () => desk.send({ op: "redo" });
  const keys = new Map<string, () => unknown>([
    ["Escape", () => commands.escape()],
    // It never gets as far as asking for a car to drive.
    ["Enter", () => void board.offerKey("Enter")],
    ["Backspace", () => board.offerKey("Backspace") || board.entry.value !== selecting || commands.remove()],
    ["Delete", () => board.offerKey("Backspace") || commands.remove()],
    ["Ctrl+Z", () => board.offerKey("Backspace") || desk.send({ op: "undo" })],
    ["Ctrl+Shift+Z", redo],
    ["Ctrl+Y", redo],
    ["Ctrl+A", commands.selectAll.bind(commands)],
    ["Ctrl+C", () => commands.copy()],
    ["Ctrl+V", () => commands.paste()],
    ["Ctrl+D", () => commands.duplicate()],
    ["F", commands.focus.bind(commands)],
    ["Shift+G", () => void (board.hasGrid.value = !board.hasGrid.value)],
  ]);
  for (const entry of catalogue) keys.set(`Shift+${entry.letter}`, () => (board.entry.value = entry));
  for (const [quarters, arrow] of arrows.entries()) {
    keys.set(arrow, () => commands.nudge(quarters, false));
    keys.set(`Shift+${arrow}`, () => commands.nudge(quarters, true));
  }
  // Shift and Alt may still be down for the last point of a sketch.
  keys.set("Shift+Enter", () => void board.offerKey("Enter"));
  return (event) => {
    const action = keys.get(chordOf(event));
    if (!action || (event.altKey && event.key !== "Enter") || isTaken(event) || action() === false) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
}

import { make } from "../dom.ts";
import { cameraModes } from "../view-state.ts";
import { choice, iconButton } from "./controls.ts";
import { named } from "./language.ts";
import type { Context, Part } from "./part.ts";

export function cameraBar({ state, actions, shortcuts }: Context, closeUp: () => void): Part {
  const modes = cameraModes.map((mode, i) => {
    const made = iconButton(mode, `camera.${mode}`, () => undefined);
    return shortcuts.press(String(i + 1), `camera.${mode}`, choice(state.camera, mode, made));
  });
  const move = (key: string, name: "focus" | "closeUp" | "overview", action: () => void) =>
    shortcuts.press(key, name, iconButton(name, name, action));
  const focus = move("f", "focus", actions.focus.bind(actions));
  const moves = [focus, move("c", "closeUp", closeUp), move("o", "overview", actions.overview.bind(actions))];
  state.selection.watch((selection) => (focus.disabled = !selection));
  const root = make("div", { id: "cameras", className: "card", role: "group" }, ...modes, make("hr"), ...moves);
  return { root: named(root, "camera") };
}

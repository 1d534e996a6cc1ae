import { make } from "../dom.ts";
import { drawModes, type DrawMode, overlays } from "../view-state.ts";
import { choice, section, segments, toggle } from "./controls.ts";
import type { Drawer } from "./drawers.ts";
import { saying } from "./language.ts";
import type { Context } from "./part.ts";

/** The overlays, each with its legend while it is on, and the ways to see what is underneath. */
export function layersDrawer({ state, shortcuts }: Context): Drawer {
  const flip = (mode: DrawMode) => () => (state.mode.value = state.mode.value === mode ? "solid" : mode);
  shortcuts.add("x", "mode.xray", flip("xray"));
  shortcuts.add("z", "mode.wireframe", flip("wireframe"));
  shortcuts.add("n", "overlay.labels", () => (state.overlays.labels.value = !state.overlays.labels.value));

  const modes = drawModes.map((mode) => choice(state.mode, mode, saying(make("button"), `mode.${mode}`)));
  const switches = overlays.map((overlay) => toggle(`overlay.${overlay}`, state.overlays[overlay]));
  return { root: make("div", {}, segments("mode", ...modes), section("overlays", ...switches)) };
}

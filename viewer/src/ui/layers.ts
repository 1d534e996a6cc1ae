import { type Child, make, setShown } from "../dom.ts";
import { legends } from "../picture/overlays/inks.ts";
import { speedScale } from "../picture/speed-scale.ts";
import { drawModes, type DrawMode, type Overlay, overlays, type Watched } from "../view-state.ts";
import { choice, section, segments, toggle } from "./controls.ts";
import type { Drawer } from "./drawers.ts";
import { say, saying } from "./language.ts";
import type { Context } from "./part.ts";

function swatch(colour: string, name: Child): HTMLElement {
  const item = make("li", {}, name);
  item.style.setProperty("--swatch", colour);
  return item;
}

function legendOf(overlay: Overlay, isOn: Watched<boolean>): HTMLElement {
  const inks = legends[overlay] ?? [];
  const swatches =
    overlay === "speed"
      ? speedScale.map(({ kmh, colour }) => swatch(colour, `${kmh} km/h`))
      : inks.map(({ key, colour }) => swatch(`#${colour.toString(16).padStart(6, "0")}`, say(`ink.${key}`)));
  const legend = make("ul", "legend", ...swatches);
  isOn.watch((on) => {
    setShown(legend, on && swatches.length > 0);
  });
  return legend;
}

/** The overlays, each with its legend while it is on, and the ways to see what is underneath. */
export function layersDrawer({ state, shortcuts }: Context): Drawer {
  const flip = (mode: DrawMode) => () => (state.mode.value = state.mode.value === mode ? "solid" : mode);
  shortcuts.add("x", "mode.xray", flip("xray"));
  shortcuts.add("z", "mode.wireframe", flip("wireframe"));
  shortcuts.add("n", "overlay.labels", () => (state.overlays.labels.value = !state.overlays.labels.value));

  const modes = drawModes.map((mode) => choice(state.mode, mode, saying(make("button"), `mode.${mode}`)));
  const switches = overlays.flatMap((overlay) => [
    toggle(`overlay.${overlay}`, state.overlays[overlay]),
    legendOf(overlay, state.overlays[overlay]),
  ]);
  return { root: make("div", {}, segments("mode", ...modes), section("overlays", ...switches)) };
}

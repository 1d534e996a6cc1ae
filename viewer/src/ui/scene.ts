import { make, setShown, setText } from "../dom.ts";
import type { Frame, Site } from "../engine.ts";
import { effects, qualities, type ViewState } from "../view-state.ts";
import { button, engineControls, section, segments, setPressed, toggle } from "./controls.ts";
import type { Drawer } from "./drawers.ts";
import { formatTimeOfDay, withinDay } from "./format.ts";
import { language, say, t } from "./language.ts";
import type { Context } from "./part.ts";
import { Slider } from "./slider.ts";

const hour = 3600;
const times = { min: 0, max: 24 * hour - 300, step: 300 };
const presets = [
  ["time.morning", 7.5],
  ["time.noon", 12],
  ["time.evening", 17.5],
  ["time.night", 22],
] as const;

function qualitySection({ quality, adapts }: ViewState): HTMLElement {
  const levels = ["auto", ...qualities] as const;
  const buttons = levels.map((level) =>
    button(
      () => {
        adapts.value = level === "auto";
        quality.value = level === "auto" ? "high" : level;
      },
      say(`quality.${level}`),
    ),
  );
  const note = make("p", "note");
  const show = () => {
    buttons.forEach((each, i) => {
      setPressed(each, levels[i] === (adapts.value ? "auto" : quality.value));
    });
    setShown(note, adapts.value);
    setText(note, t("quality.now", t(`quality.${quality.value}`)));
  };
  for (const watched of [quality, adapts, language]) watched.watch(show);
  return section("quality", segments("quality", ...buttons), note);
}

/** The time of day, which all tabs share, and this tab's quality and effects. */
export function sceneDrawer({ engine, state }: Context): Drawer {
  const setTime = (value: number) => {
    engine.send({ command: "timeOfDay", value });
  };
  const time = new Slider("time-of-day", say("timeOfDay"), times, setTime);
  const jumps = presets.map(([name, hours]) => button(setTime.bind(null, hours * hour), say(name)));
  const switches = effects.map((effect) => toggle(`effect.${effect}`, state.effects[effect]));
  return {
    root: make(
      "div",
      {},
      engineControls(time.root, segments("timeOfDay", ...jumps)),
      qualitySection(state),
      section("effects", ...switches),
    ),
    show(site: Site, frame: Frame) {
      const now = withinDay((state.notices.settings.value?.sunStart ?? site.clockStart) + frame.time);
      time.show(Math.min(now, times.max), formatTimeOfDay(now));
    },
  };
}

import type { Frame, Site } from "../engine.ts";
import { guestAt } from "../guests.ts";
import type { ViewState } from "../view-state.ts";
import { t } from "./language.ts";

const presets = ["hatchback", "saloon", "van", "offroader", "rover"] as const;

/** The presets are translated, and the user's own models are not. */
export function nameOfModel(name: string): string {
  const preset = presets.find((each) => each === name);
  return preset ? t(`preset.${preset}`) : name;
}

/** A car of the site has a name, and so has a player in a game. Any other goes by its model. */
export function nameOfCar(site: Site, state: ViewState, frame: Frame, index: number): string {
  const named = site.cars?.[index] ?? state.notices.game.value?.players.find(({ car }) => car === index);
  return named?.name ?? nameOfModel(site.carModels?.[guestAt(frame, index)?.model ?? -1]?.name ?? "");
}

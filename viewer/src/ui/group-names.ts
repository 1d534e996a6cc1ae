// The engine names a signal group after its roads and their turns, as in "north:straight+right south:left".

import { language, t } from "./language.ts";

const turns = ["straight", "left", "right", "u_turn"] as const;
const compass = ["north", "east", "south", "west", "northeast", "southeast", "southwest", "northwest"] as const;

const anyTurn = `(?:${turns.join("|")})`;
const approach = new RegExp(`(.+?):(${anyTurn}(?:\\+${anyTurn})*)( |$)`, "g");

function roadName(road: string): string {
  const point = compass.find((each) => each === road);
  return point ? t(`compass.${point}`) : road;
}

/** English keeps a name as a scenario spells it. In any language, so do the parts that the user chose. */
export function groupName(name: string): string {
  if (language.value === "en") return name;
  if (name === "crosswalk") return t("timing.crosswalk");
  return roadName(name).replace(approach, (_, road: string, own: string, gap: string) => {
    const words = (own.split("+") as (typeof turns)[number][]).map((turn) => t(`turn.${turn}`));
    return `${roadName(road)} ${words.join("+")}${gap}`;
  });
}

/** A phase is named by a list of its groups. */
export const phaseName = (name: string) => name.split(", ").map(groupName).join(", ");

// What each aspect looks like.

import { Color } from "three";
import type { Aspect } from "../engine.ts";
import type { Glyph } from "./glyphs.ts";
import type { SignalHead } from "./scenery.ts";

export interface Lamp {
  on: Color;
  off: Color;
  /** The aspects that light it. */
  steady: Aspect[];
  blinking?: Aspect;
  /** Its head's own symbol by default. */
  glyph?: Glyph;
}

export const lampColours = {
  red: 0xff3b30,
  yellow: 0xffc21a,
  green: 0x2ee86f,
  stand: 0xff5233,
  walk: 0x4dffb4,
  moveUp: 0x4fd2ff,
};

/** From the top down. */
export const vehicleLamps: Lamp[] = [
  { on: new Color(lampColours.red), off: new Color(0x3a2222), steady: ["red", "redYellow", "stopThenGo", "advance"] },
  {
    on: new Color(lampColours.yellow),
    off: new Color(0x3a3320),
    steady: ["redYellow", "yellow"],
    blinking: "flashing",
  },
  { on: new Color(lampColours.green), off: new Color(0x1f3528), steady: ["green", "permitted"] },
];

export const walkLamps: Lamp[] = [
  {
    on: new Color(lampColours.stand),
    off: new Color(0x3a2222),
    steady: ["red", "redYellow"],
    blinking: "yellow",
    glyph: "standing",
  },
  { on: new Color(lampColours.walk), off: new Color(0x1f3528), steady: ["green", "permitted"], glyph: "walking" },
];

export const belongsTo = (lamp: Lamp, aspect: Aspect) => lamp.steady.includes(aspect) || lamp.blinking === aspect;

export const isLit = (lamp: Lamp, aspect: Aspect, time: number) =>
  lamp.blinking === aspect ? time % 1 < 0.5 : lamp.steady.includes(aspect);

export const glyphOf = (lamp: Lamp, aspect: Aspect, head: SignalHead): Glyph =>
  lamp.glyph ?? (aspect === "permitted" && belongsTo(lamp, aspect) ? head.permittedSymbol : head.symbol);

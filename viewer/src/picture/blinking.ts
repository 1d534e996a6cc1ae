import { trait } from "./palettes.ts";

const blinksEachSecond = 1.4;

/** Whether an indicator that is on is lit just now. Each vehicle blinks in its own time. */
export const isBlinking = (serial: number, time: number) =>
  (blinksEachSecond * time + trait(serial, 1) / 65536) % 1 < 0.55;

/** The colours of the speed overlay. They blend from one stop to the next, and the last holds for higher speeds. */
export const speedScale = [
  { kmh: 0, colour: "#e5372b" },
  { kmh: 25, colour: "#f7cf2a" },
  { kmh: 50, colour: "#27b857" },
] as const;

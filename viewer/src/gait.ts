// How legs move. In one cycle each foot stands still on the ground for half of the way, and swings for the rest.

/** Below this speed people shuffle, with their feet together. */
const slowest = 0.1;
const longestCycle = 1.6;

/** The metres covered in two steps. People go slower by taking both shorter and fewer steps. */
export const cycleLength = (speed: number) => Math.min(longestCycle, 1.15 * Math.sqrt(Math.max(0, speed - slowest)));

/** How far a foot is ahead of the hips, in cycle lengths. The left is set down at each whole cycle. */
export function footAhead(cycles: number): number {
  const phase = cycles - Math.floor(cycles);
  if (phase < 0.5) return 0.25 - phase;
  const swing = 2 * phase - 1;
  return (swing * swing * (3 - 2 * swing) - 0.5) / 2;
}

/** How far a foot is lifted, in cycle lengths: the left if positive, and otherwise the right. */
export const footLift = (cycles: number) => -0.075 * Math.sin(2 * Math.PI * cycles);

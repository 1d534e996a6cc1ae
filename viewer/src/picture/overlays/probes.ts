/** The overlays that change with each step. Only those that were asked for are given. */
export interface Probes {
  /** Seconds of the run. */
  time: number;
  /** For each: 0 free at a signal that runs by the clock, 1 free, 2 occupied. */
  detectors?: number[];
  /** Seven numbers for each straight piece of a ray: its two ends, and 1 if it ends on an obstacle. */
  sensors?: number[];
}

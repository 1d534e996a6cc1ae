import type { Frame } from "./engine.ts";
import { rostersOf } from "./roster.ts";

/** How long the picture may trail a frame beyond its own interval, so that a late frame causes no stutter. */
const slackSeconds = 0.08;
/** A driver would rather have the odd stutter than a car that answers late. */
const hurriedSlackSeconds = 0.025;
const mostFrames = 16;

/** An instant between two frames. */
export interface Moment {
  from: Frame;
  to: Frame;
  /** From 0 at `from` to 1 at `to`. */
  share: number;
  time: number;
}

export const momentOf = (frame: Frame): Moment => ({ from: frame, to: frame, share: 1, time: frame.time });

/**
 * Turns frames that come now and then into a steady flow of time. With each frame, the picture sets off at the pace
 * that would reach it just after the next one is due. Wall times are in seconds.
 */
export class Playback {
  isHurried = false;
  private frames: Frame[] = [];
  private leg = { fromTime: 0, toTime: 0, start: 0, duration: 1 };

  add(frame: Frame, now: number): void {
    const last = this.frames.at(-1);
    const shown = last ? this.timeAt(now) : frame.time;
    // A frame that only reports a change of the controls repeats its predecessor's time.
    const repeats = last?.time === frame.time;
    const toGo = frame.time - (last && !repeats ? last.time : shown);
    const slack = this.isHurried ? hurriedSlackSeconds : slackSeconds;
    const duration = frame.paused ? 2 * slackSeconds : toGo / frame.speed + slack;
    // Wheels and legs keep count through frames that are never drawn.
    if (last) for (const who of ["vehicles", "walkers"] as const) rostersOf(frame)[who].follow(rostersOf(last)[who]);
    if (repeats) this.frames.pop();
    this.frames.push(frame);
    if (this.frames.length > mostFrames) this.frames.shift();
    if (repeats && last.speed === frame.speed && last.paused === frame.paused) return;
    this.leg = { fromTime: shown, toTime: frame.time, start: now, duration };
  }

  /** Whether the picture has caught up with the newest frame. */
  isStill(now: number): boolean {
    return now >= this.leg.start + this.leg.duration;
  }

  momentAt(now: number): Moment | undefined {
    const time = this.timeAt(now);
    while ((this.frames[1]?.time ?? Infinity) <= time) this.frames.shift();
    const [from, to] = this.frames;
    if (!from || !to) return from && momentOf(from);
    return { from, to, share: Math.max(0, (time - from.time) / (to.time - from.time)), time };
  }

  private timeAt(now: number): number {
    const { fromTime, toTime, start, duration } = this.leg;
    return this.isStill(now) ? toTime : fromTime + ((toTime - fromTime) * Math.max(0, now - start)) / duration;
  }
}

import type { Body, Frame, Walker } from "./engine.ts";

/** How long the picture may trail a frame beyond its own interval, so that a late frame causes no stutter. */
const slackSeconds = 0.08;
const mostFrames = 16;

/** An instant between two frames. */
export interface Moment {
  from: Frame;
  to: Frame;
  /** From 0 at `from` to 1 at `to`. */
  share: number;
  time: number;
  /** For each body of `to`, the same body in `from`. */
  earlier: (Body | undefined)[];
  earlierWalkers?: (Walker | undefined)[];
}

interface Entry {
  frame: Frame;
  matches?: Pick<Moment, "earlier" | "earlierWalkers">;
}

function match<Mover extends { serial: number }>(from: Mover[] = [], to: Mover[] = []): (Mover | undefined)[] {
  const bySerial = new Map<number, Mover>();
  for (const mover of from) bySerial.set(mover.serial, mover);
  return to.map((mover) => bySerial.get(mover.serial));
}

/**
 * Turns frames that come now and then into a steady flow of time. With each frame, the picture sets off at the pace
 * that would reach it just after the next one is due. Wall times are in seconds.
 */
export class Playback {
  private entries: Entry[] = [];
  private leg = { fromTime: 0, toTime: 0, start: 0, duration: 1 };

  add(frame: Frame, now: number): void {
    const last = this.entries.at(-1)?.frame;
    const shown = last ? this.timeAt(now) : frame.time;
    // A frame that only reports a change of the controls repeats its predecessor's time.
    const repeats = last?.time === frame.time;
    const toGo = frame.time - (last && !repeats ? last.time : shown);
    const duration = frame.paused ? 2 * slackSeconds : toGo / frame.speed + slackSeconds;
    if (repeats) this.entries.pop();
    this.entries.push({ frame });
    if (this.entries.length > mostFrames) this.entries.shift();
    if (repeats && last.speed === frame.speed && last.paused === frame.paused) return;
    this.leg = { fromTime: shown, toTime: frame.time, start: now, duration };
  }

  /** Whether the picture has caught up with the newest frame. */
  isStill(now: number): boolean {
    return now >= this.leg.start + this.leg.duration;
  }

  momentAt(now: number): Moment | undefined {
    const time = this.timeAt(now);
    while ((this.entries[1]?.frame.time ?? Infinity) <= time) this.entries.shift();
    const [first, second] = this.entries;
    if (!first) return undefined;
    const from = first.frame;
    if (!second)
      return { from, to: from, share: 1, time: from.time, earlier: from.bodies, earlierWalkers: from.walkers };
    const to = second.frame;
    second.matches ??= { earlier: match(from.bodies, to.bodies), earlierWalkers: match(from.walkers, to.walkers) };
    return { from, to, share: Math.max(0, (time - from.time) / (to.time - from.time)), time, ...second.matches };
  }

  private timeAt(now: number): number {
    const { fromTime, toTime, start, duration } = this.leg;
    return this.isStill(now) ? toTime : fromTime + ((toTime - fromTime) * Math.max(0, now - start)) / duration;
  }
}

import type { Moment } from "../../playback.ts";
import type { Stage } from "../stage.ts";

/** The latest answer to a question that is asked again as the run goes on, but never twice at once. */
export class Feed<Answer> {
  answer?: Answer;
  private readonly stage: Stage;
  private readonly ask: () => Promise<Answer | null>;
  private readonly leastGapMs: number;
  private askedFor?: number;
  private askedAt = 0;
  private isBusy = false;

  constructor(stage: Stage, ask: () => Promise<Answer | null>, leastGapMs = 60) {
    this.leastGapMs = leastGapMs;
    this.stage = stage;
    this.ask = ask;
  }

  refresh({ to }: Moment): void {
    const isStill = to.paused || to.finished;
    if (this.isBusy || to.time === this.askedFor) return;
    if (!isStill && performance.now() - this.askedAt < this.leastGapMs) return;
    const isFirst = this.askedFor === undefined;
    [this.askedFor, this.askedAt, this.isBusy] = [to.time, performance.now(), true];
    const asking = this.ask().then((answer) => {
      this.answer = answer ?? undefined;
      this.isBusy = false;
      this.stage.redraw();
    });
    // While the engine runs there is always a newer answer, which nobody should wait for.
    if (isFirst || isStill) this.stage.awaiting(asking);
  }
}

import type { Engine } from "../engine.ts";
import type { GameNotice } from "../talk.ts";
import type { Choices } from "./choices.ts";
import { isUnderWay, playerOf } from "./round.ts";

/** This tab's dealings with the engine's game. */
export class Session {
  private readonly engine: Pick<Engine, "send">;
  private notice?: GameNotice;
  /** It outlasts a connection, so that a player comes back into a round without being asked. */
  private hasJoined = false;

  constructor(engine: Pick<Engine, "send">) {
    this.engine = engine;
  }

  /** Joins where that needs no asking. With no notice, the connection is gone. */
  hear(notice: GameNotice | undefined, driver: number | undefined, model: string): void {
    const last = this.notice;
    this.notice = notice;
    if (!notice || notice.phase === last?.phase || playerOf(notice, driver)) return;
    if (!isUnderWay(notice) || (this.hasJoined && !last)) this.join(model);
  }

  /** Between rounds, it also changes the car. */
  join(model: string): void {
    this.hasJoined = true;
    this.engine.send({ command: "play", order: "join", model });
  }

  start({ opponents, difficulty, seconds }: Omit<Choices, "model">): void {
    this.engine.send({ command: "play", order: "start", opponents, difficulty, seconds });
    this.setPaused(false);
  }

  /** Another round like the last, whoever chose that. */
  restart(): void {
    if (!this.notice) return;
    const { players, difficulty, seconds } = this.notice;
    this.start({ opponents: players.filter(({ driver }) => driver === 0).length, difficulty, seconds });
  }

  stop(): void {
    this.engine.send({ command: "play", order: "stop" });
    this.setPaused(false);
  }

  setPaused(paused: boolean): void {
    this.engine.send({ command: paused ? "pause" : "resume" });
  }
}

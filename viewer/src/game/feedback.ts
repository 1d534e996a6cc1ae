import { make } from "../dom.ts";
import type { GameNotice } from "../talk.ts";
import { t } from "../ui/language.ts";
import type { Chimes } from "./chimes.ts";
import { nameOf } from "./round.ts";

/** Tells a player of hits given and taken. The style sheet fades each message out. */
export class Feedback {
  private readonly scored = make("p", { id: "game-scored", role: "status" });
  private readonly rammed = make("div", { id: "game-rammed", role: "status" });
  readonly root = make("div", {}, this.rammed, this.scored);
  private readonly chimes: Chimes;
  private last?: GameNotice;

  constructor(chimes: Chimes) {
    this.chimes = chimes;
  }

  hear(notice: GameNotice, driver: number | undefined): void {
    const { last } = this;
    this.last = notice;
    // What happened before this tab came is no news.
    if (!last) return;
    if (notice.phase !== last.phase) for (const each of [this.scored, this.rammed]) each.replaceChildren();
    if (notice.phase === "results" && last.phase === "playing") this.chimes.play("over");
    if (notice.phase !== "playing") return;
    const newest = Math.max(0, ...last.hits.map(({ id }) => id));
    for (const hit of notice.hits.filter(({ id }) => id > newest)) {
      const [by, on] = [notice.players[hit.by], notice.players[hit.on]];
      if (!by || !on) continue;
      if (by.driver === driver) {
        this.scored.replaceChildren(make("b", {}, `+${hit.points}`), make("span", {}, t("game.rammed", nameOf(on))));
        this.chimes.play("scored");
      } else if (on.driver === driver) {
        this.rammed.replaceChildren(make("p", {}, t("game.rammedBy", nameOf(by))));
        this.chimes.play("rammed");
      }
    }
  }
}

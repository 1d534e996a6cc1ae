import { make, setShown, setText } from "../dom.ts";
import type { GameNotice } from "../talk.ts";
import { nameOfModel } from "../ui/car-names.ts";
import { section } from "../ui/controls.ts";
import { named, saying, t } from "../ui/language.ts";
import { type BestScore, bestScores, recordScore } from "./best-scores.ts";
import { action, bestList, driverLabel, fill, line, screen } from "./pieces.ts";
import { formatLength, type Standing, standingsOf, verdictOf } from "./round.ts";
import type { Session } from "./session.ts";

interface Outcome {
  notice: GameNotice;
  standings: Standing[];
  best: BestScore[];
  mine?: BestScore;
}

const columns = ["game.place", "game.driver", "game.car", "game.hits", "game.score"] as const;

function rowOf(standing: Standing): HTMLElement {
  const { place, isTied, isMe, model, hits, score } = standing;
  const cells = [`${isTied ? "=" : ""}${place}`, driverLabel(standing), nameOfModel(model), `${hits}`, `${score}`];
  return make("tr", isMe ? "mine" : "", ...cells.map((cell) => make("td", {}, cell)));
}

/** The end of a round, on one connection. */
export class Results {
  readonly root: HTMLElement;
  private readonly scenario: string;
  private readonly verdict = make("h2");
  private readonly terms = make("p");
  private readonly rows = make("tbody");
  private readonly record = saying(make("p", "callout"), "game.best.new");
  private readonly best = make("div");
  private outcome?: Outcome;

  constructor(scenario: string, session: Session) {
    this.scenario = scenario;
    const head = make(
      "thead",
      {},
      make("tr", {}, ...columns.map((name) => saying(make("th", { scope: "col" }), name))),
    );
    this.root = screen(
      "game-results",
      "game.results",
      make("header", {}, this.verdict, this.terms),
      named(make("table", {}, head, this.rows), "game.standings"),
      section("game.best", this.record, this.best),
      line(
        action("game.again", session.restart.bind(session), "primary"),
        action("game.menu", session.stop.bind(session)),
      ),
    );
  }

  /** Only a round's first word of its results is taken. So it counts once, and stays as it is when a player leaves. */
  hear(notice: GameNotice, driver: number | undefined): void {
    if (notice.phase !== "results" || notice.round === this.outcome?.notice.round) return;
    const standings = standingsOf(notice, driver);
    const contest = { scenario: this.scenario, difficulty: notice.difficulty, seconds: notice.seconds };
    const me = standings.find(({ isMe }) => isMe);
    const mine = me && { score: me.score, model: me.model, when: Date.now() };
    this.outcome = { notice, standings, mine, best: mine ? recordScore(contest, mine) : bestScores(contest) };
  }

  show(): void {
    if (!this.outcome) return;
    const { notice, standings, best, mine } = this.outcome;
    setText(this.verdict, verdictOf(standings));
    setText(this.terms, `${t(`game.${notice.difficulty}`)} · ${formatLength(notice.seconds)}`);
    fill(this.rows, notice.round, () => standings.map(rowOf));
    fill(this.best, notice.round, () => [bestList(best, mine)]);
    setShown(this.record, mine !== undefined && best[0] === mine);
  }
}

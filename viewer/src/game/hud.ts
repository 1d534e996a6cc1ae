import { make, setShown, setText } from "../dom.ts";
import type { Frame, GameSite } from "../engine.ts";
import type { GameNotice } from "../talk.ts";
import { iconButton } from "../ui/controls.ts";
import { named, say, t } from "../ui/language.ts";
import type { Chimes } from "./chimes.ts";
import { Minimap } from "./minimap.ts";
import { action, driverLabel, fill, shield } from "./pieces.ts";
import { formatTimer, secondsLeftAt, type Standing, standingsOf } from "./round.ts";

/** Seconds at the start of a round for which it says Go, and at its end for which the timer warns. */
const [goSeconds, lastSeconds] = [0.8, 10];

function rowOf(standing: Standing): HTMLElement {
  const { place, isMe, safe, score } = standing;
  const mark = safe ? [make("span", { role: "img", ariaLabel: t("game.safe") }, shield())] : [];
  const cells = [make("span", "note", `${place}`), driverLabel(standing), ...mark, make("b", {}, `${score}`)];
  return make("li", isMe ? "mine" : "", ...cells);
}

/** What lies over the picture during a round. */
export class Hud {
  readonly root: HTMLElement;
  private readonly chimes: Chimes;
  private readonly minimap: Minimap;
  private readonly standings = named(make("ol", { id: "game-standings", className: "card" }), "game.standings");
  private readonly timer = named(make("p", { id: "game-timer", role: "timer" }), "game.timeLeft");
  private readonly score = make("b", { id: "game-score" });
  private readonly tally = make("p", "tally", say("game.score"), this.score);
  private readonly safe = make("p", { id: "game-safe", className: "card pill" }, shield(), say("game.safe"));
  private readonly count = make("p", { id: "game-count", role: "status" });
  private readonly offer: HTMLElement;
  private counted = "";

  constructor(game: GameSite, chimes: Chimes, onPause: () => void, onJoin: () => void) {
    this.chimes = chimes;
    this.minimap = new Minimap(game);
    const join = action("game.join", onJoin, "primary");
    this.offer = make("div", { id: "game-offer", className: "card" }, say("game.underWay"), join);
    const pause = iconButton("pause", "pause", onPause);
    const bar = make("div", { id: "game-bar", className: "card" }, this.timer, this.tally, pause);
    const parts = [this.standings, this.minimap.root, bar, this.safe, this.count, this.offer];
    this.root = make("div", { id: "game-hud", hidden: true }, ...parts);
  }

  show(notice: GameNotice, frame: Frame, driver: number | undefined): void {
    const standings = standingsOf(notice, driver);
    const me = standings.find(({ isMe }) => isMe);
    const isPlaying = notice.phase === "playing";
    const left = secondsLeftAt(notice, frame.time);
    // All are alike before the start, so that a mark would say nothing.
    const rows = standings.map((standing) => ({ ...standing, safe: standing.safe && isPlaying }));
    fill(this.standings, rows, () => rows.map(rowOf));
    setText(this.timer, formatTimer(isPlaying ? left : notice.seconds));
    this.timer.classList.toggle("ending", isPlaying && left <= lastSeconds);
    setText(this.score, `${me?.score ?? 0}`);
    setShown(this.tally, me !== undefined);
    setShown(this.safe, isPlaying && me?.safe === true);
    setShown(this.offer, me === undefined && !frame.paused);
    this.minimap.show(frame, standings);
    if (!isPlaying) this.showCount(`${Math.max(1, Math.ceil(left - 1e-6))}`, "count");
    else this.showCount(notice.seconds - left < goSeconds ? t("game.go") : "", "go");
  }

  /** Each figure is a new element, whose animation starts afresh. */
  private showCount(text: string, chime: "count" | "go"): void {
    if (text === this.counted) return;
    this.counted = text;
    this.count.replaceChildren(...(text ? [make("span", {}, text)] : []));
    if (text) this.chimes.play(chime);
  }
}

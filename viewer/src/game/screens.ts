import { make, setShown } from "../dom.ts";
import type { Frame, GameSite, Site, Triple } from "../engine.ts";
import type { GameNotice } from "../talk.ts";
import type { Context } from "../ui/part.ts";
import type { Chimes } from "./chimes.ts";
import { type Example, Examples, otherExamples } from "./examples.ts";
import { Feedback } from "./feedback.ts";
import { Hud } from "./hud.ts";
import { viewOfLand } from "./land.ts";
import { Menu } from "./menu.ts";
import { focusedIn, type Move, moveFocus, primaryOf } from "./navigation.ts";
import { pauseScreen } from "./pause.ts";
import { Results } from "./results.ts";
import { isUnderWay, playerOf } from "./round.ts";
import type { Session } from "./session.ts";

export interface Services extends Context {
  session: Session;
  chimes: Chimes;
  open: (example: Example) => void;
}

/** The game of one site on one connection: which screen is on show follows from the engine's phase and pause. */
export class Screens {
  readonly root: HTMLElement;
  private readonly services: Services;
  private readonly menu: Menu;
  private readonly examples: Examples;
  private readonly pause: HTMLElement;
  private readonly results: Results;
  private readonly hud: Hud;
  private readonly feedback: Feedback;
  private readonly backdrop: (left: number) => [Triple, Triple];
  private notice?: GameNotice;
  private phase?: GameNotice["phase"];
  private current?: HTMLElement;
  private isBrowsing = false;

  constructor(site: Site, game: GameSite, services: Services) {
    const { session, chimes, open } = services;
    this.services = services;
    this.backdrop = viewOfLand.bind(null, site, game);
    this.menu = new Menu(site, game, session, this.browse.bind(this, true));
    this.examples = new Examples(open, this.browse.bind(this, false));
    this.pause = pauseScreen(session);
    this.results = new Results(site.name, session);
    this.hud = new Hud(game, chimes, session.setPaused.bind(session, true), this.join.bind(this));
    this.feedback = new Feedback(chimes);
    const cards = make("div", { id: "game-cards" }, this.menu.root, this.examples.root, this.pause, this.results.root);
    this.root = make("div", {}, this.feedback.root, this.hud.root, cards);
  }

  hear(notice: GameNotice | undefined): void {
    const { session, state } = this.services;
    const driver = state.driver.value;
    this.notice = notice;
    session.hear(notice, driver, this.menu.choices.model);
    setShown(this.root, notice !== undefined);
    if (!notice) return;
    this.results.hear(notice, driver);
    this.feedback.hear(notice, driver);
  }

  show(frame: Frame): void {
    const { notice, menu, examples, results } = this;
    if (!notice) return;
    const { driver, notices } = this.services.state;
    const others = otherExamples(notices.settings.value);
    const wanted = this.screenFor(notice, frame);
    if (wanted === menu.root) menu.show(notice, driver.value, others.length > 0);
    if (wanted === examples.root) examples.show(others);
    if (wanted === results.root) results.show();
    if (isUnderWay(notice)) this.hud.show(notice, frame, driver.value);
    setShown(this.hud.root, isUnderWay(notice));
    this.present(wanted);
    if (notice.phase !== this.phase) this.enter(notice);
  }

  /** Says whether it had a use for the move. */
  move(move: Move): boolean {
    if (!this.notice) return false;
    if (this.current) return this.moveOn(this.current, move);
    const { session, state } = this.services;
    const isWatching = !playerOf(this.notice, state.driver.value);
    if (isWatching && (move === "enter" || move === "accept") && !focusedIn(this.hud.root)) this.join();
    else if (move === "escape" || move === "start") session.setPaused(true);
    else return false;
    return true;
  }

  private present(screen: HTMLElement | undefined): void {
    const last = this.current;
    this.current = screen;
    if (last && last !== screen) setShown(last, false);
    if (!screen) return;
    setShown(screen, true);
    // The screen itself, and not a button, which a late tap on the handbrake would press.
    if (last !== screen || document.activeElement === document.body) screen.focus({ preventScroll: true });
  }

  private moveOn(screen: HTMLElement, move: Move): boolean {
    const [focused, primary] = [focusedIn(screen), primaryOf(screen)];
    switch (move) {
      case "escape":
      case "back":
        if (screen === this.results.root) this.services.session.stop();
        else if (screen !== this.menu.root) primary?.click();
        return true;
      case "accept":
        // A is also the handbrake, and so may be pressed just as the round ends.
        if (!focused && screen === this.results.root) primary?.focus({ focusVisible: true });
        else this.moveOn(screen, "enter");
        return true;
      case "enter":
        (focused && focused.ariaPressed !== "true" ? focused : primary)?.click();
        return true;
      case "start":
        primary?.click();
        return true;
      default:
        moveFocus(screen, move);
        return true;
    }
  }

  private screenFor({ phase }: GameNotice, { paused }: Frame): HTMLElement | undefined {
    if (phase === "menu") return this.isBrowsing ? this.examples.root : this.menu.root;
    if (phase === "results") return this.results.root;
    return paused ? this.pause : undefined;
  }

  /** A player's camera comes with the seat. */
  private enter(notice: GameNotice): void {
    const { actions, state } = this.services;
    this.phase = notice.phase;
    this.isBrowsing = false;
    // On a small page the menu covers nearly all, and there is no room beside it.
    const { right } = this.menu.root.getBoundingClientRect();
    const car = notice.players[0]?.car ?? null;
    if (notice.phase === "menu") actions.look(...this.backdrop(right < 0.6 * innerWidth ? right : 0));
    else if (isUnderWay(notice) && car !== null && !playerOf(notice, state.driver.value)) actions.followCars([car]);
  }

  private join(): void {
    this.services.session.join(this.menu.choices.model);
  }

  private browse(isBrowsing: boolean): void {
    this.isBrowsing = isBrowsing;
    this.services.refresh();
  }
}

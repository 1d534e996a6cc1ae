import { type Child, make, setShown } from "../dom.ts";
import type { GameSite, Site } from "../engine.ts";
import type { GameNotice } from "../talk.ts";
import { nameOfModel } from "../ui/car-names.ts";
import { button, section, segments, setPressed } from "../ui/controls.ts";
import { formatSpeed } from "../ui/format.ts";
import { type Phrase, saying, t } from "../ui/language.ts";
import { bestScores } from "./best-scores.ts";
import { type Choices, offersOf, recallChoices, rememberChoices } from "./choices.ts";
import { action, bestList, fill, line, profileOf, screen } from "./pieces.ts";
import { formatLength, nameOf } from "./round.ts";
import type { Session } from "./session.ts";

/** The start menu of one site. */
export class Menu {
  readonly root: HTMLElement;
  readonly choices: Choices;
  private readonly scenario: string;
  private readonly game: GameSite;
  private readonly session: Session;
  private readonly players = make("ul", { id: "game-players" });
  private readonly best = make("div", { id: "game-best" });
  private readonly examples: HTMLElement;
  /** One for each button, to bring it up to date with the choices and the language. */
  private readonly updates: (() => void)[] = [];

  constructor(site: Site, game: GameSite, session: Session, onExamples: () => void) {
    this.scenario = site.name;
    this.game = game;
    this.session = session;
    this.choices = recallChoices(this.scenario, game);
    this.examples = action("game.examples", onExamples);
    const carLabel = (name: string) => {
      const model = site.carModels?.find((each) => each.name === name);
      const title = make("span", {}, nameOfModel(name));
      return model ? [profileOf(model.shape), title, make("small", {}, formatSpeed(model.topSpeed))] : [title];
    };
    const start = action("game.start", session.start.bind(session, this.choices), "primary");
    this.root = screen(
      "game-menu",
      "game.menu",
      make("header", {}, make("h2", {}, site.name || "Crossway"), saying(make("p"), "game.rule")),
      make(
        "div",
        "choices",
        this.chooser("model", "game.car", carLabel),
        this.chooser("opponents", "game.opponents", (count) => [String(count)]),
        this.chooser("difficulty", "game.difficulty", (difficulty) => [t(`game.${difficulty}`)]),
        this.chooser("seconds", "game.length", (seconds) => [formatLength(seconds)]),
      ),
      line(start, this.examples),
      make(
        "div",
        "facts",
        section("game.players", this.players, saying(make("p", "note"), "game.invite")),
        section("game.best", this.best),
      ),
    );
  }

  show(notice: GameNotice, driver: number | undefined, hasExamples: boolean): void {
    const humans = notice.players.filter((player) => player.driver !== 0);
    fill(this.players, [humans, driver], () =>
      humans.map((player) => {
        const name = make("span", {}, player.driver === driver ? t("game.you") : nameOf(player));
        return make("li", {}, name, make("span", "note", nameOfModel(player.model)));
      }),
    );
    setShown(this.examples, hasExamples);
    this.showChoices();
  }

  private showChoices(): void {
    for (const update of this.updates) update();
    const best = bestScores({ scenario: this.scenario, ...this.choices });
    fill(this.best, best, () => [bestList(best.slice(0, 3))]);
  }

  private chooser<Name extends keyof Choices>(name: Name, title: Phrase, label: (value: Choices[Name]) => Child[]) {
    const buttons = offersOf(this.game)[name].map((value) => {
      const made = button(() => {
        this.choices[name] = value;
        rememberChoices(this.scenario, this.choices);
        if (name === "model") this.session.join(this.choices.model);
        this.showChoices();
      });
      this.updates.push(() => {
        fill(made, value, () => label(value));
        setPressed(made, this.choices[name] === value);
      });
      return made;
    });
    const group = segments(title, ...buttons);
    group.classList.add("line");
    return make("div", `choice ${name}`, saying(make("span"), title), group);
  }
}

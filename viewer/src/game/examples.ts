import { make } from "../dom.ts";
import type { Settings } from "../reports.ts";
import { button } from "../ui/controls.ts";
import { saying } from "../ui/language.ts";
import { action, fill, line, screen } from "./pieces.ts";

export type Example = Settings["scenarios"][number];

export const otherExamples = (settings: Settings | undefined) =>
  settings?.scenarios.filter(({ id }) => id !== settings.scenario) ?? [];

/** The way out of the game. Buttons, as a gamepad cannot work a drop-down list. */
export class Examples {
  readonly root: HTMLElement;
  private readonly list = make("div", "rows");
  private readonly onOpen: (example: Example) => void;

  constructor(onOpen: (example: Example) => void, onBack: () => void) {
    this.onOpen = onOpen;
    const back = line(action("game.back", onBack, "primary"));
    this.root = screen("game-examples", "game.examples", saying(make("h2"), "game.examples"), this.list, back);
  }

  show(examples: Example[]): void {
    const opener = (example: Example) =>
      line(Object.assign(button(this.onOpen.bind(this, example), example.name), { className: "action" }));
    fill(this.list, examples, () => examples.map(opener));
  }
}

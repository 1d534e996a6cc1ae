import { make, setShown, setText } from "../dom.ts";
import type { Engine, Site } from "../engine.ts";
import type { JunctionReport, Phase } from "../reports.ts";
import { engineControls } from "./controls.ts";
import { phaseName } from "./group-names.ts";
import { language, saying, t } from "./language.ts";
import { poll } from "./part.ts";
import { Slider } from "./slider.ts";
import { TimingDiagram } from "./timing-diagram.ts";

export function junctionLabel({ junctions }: Site, index: number): string {
  return junctions?.[index]?.label ?? junctions?.[index]?.name ?? "";
}

/** How a junction is controlled, with its timing diagram and green times if it has a signal. */
export class JunctionCard {
  private readonly summary = make("p", "note");
  private readonly diagram = new TimingDiagram();
  private readonly heading = make("h3");
  private readonly phases = make("div", "section phases");
  private readonly timing = engineControls(this.diagram.root, make("section", "section", this.heading, this.phases));
  readonly root = make("div", "junction", this.summary, this.timing);
  private readonly update = poll(this.root, this.ask.bind(this));
  private readonly engine: Engine;
  private readonly id: string;
  private junction?: number;
  private greens: Slider[] = [];
  private listed = "";

  /** `id` starts the ids of its sliders. */
  constructor(engine: Engine, id: string) {
    this.engine = engine;
    this.id = id;
  }

  show(junction: number): void {
    if (junction !== this.junction) this.clear();
    this.junction = junction;
    this.update();
  }

  clear(): void {
    this.junction = undefined;
    setText(this.summary, "");
    setShown(this.timing, false);
  }

  private async ask(): Promise<void> {
    const { junction } = this;
    if (junction === undefined) return;
    const report = await this.engine.ask("junction", { junction });
    if (report && junction === this.junction) this.fill(report);
  }

  private fill({ control, signal, time }: JunctionReport): void {
    setShown(this.timing, signal !== undefined);
    if (!signal) {
      setText(this.summary, t(`control.${control}`));
      return;
    }
    const { index, plan, actuated, cycle, phases } = signal;
    const length = t("timing.cycle", Math.round(cycle));
    const facts = [t(actuated ? "timing.actuated" : "timing.fixed"), plan, cycle > 0 && length];
    setText(this.summary, facts.filter((fact) => fact).join(" · "));
    saying(this.heading, actuated ? "timing.longestGreens" : "timing.greens");
    setShown(this.heading, phases.length > 0);
    this.diagram.show(signal, time);
    const listed = JSON.stringify([language.value, index, phases.map(({ name, least, most }) => [name, least, most])]);
    if (listed !== this.listed) {
      this.listed = listed;
      this.greens = this.slidersFor(index, phases);
      this.phases.replaceChildren(...this.greens.map(({ root }) => root));
    }
    phases.forEach(({ green }, i) => {
      this.greens[i]?.show(green, t("unit.seconds", Math.round(green)));
      this.greens[i]?.root.classList.toggle("current", i === signal.phase);
    });
  }

  /** All of a signal's sliders have one scale, so that its greens can be compared. */
  private slidersFor(signal: number, phases: Phase[]): Slider[] {
    const scale = { min: 0, max: Math.ceil(Math.max(...phases.map(({ most }) => most))), step: 1 };
    return phases.map(({ name, least, most }, phase) => {
      const label = make("span", {}, t("timing.phase", phase + 1), " ", make("span", "note", phaseName(name)));
      return new Slider(`${this.id}-${phase}`, label, { ...scale, stops: [least, most] }, (value) => {
        this.engine.send({ command: "green", signal, phase, value });
      });
    });
  }
}

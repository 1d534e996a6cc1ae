import { make, setShown, setText } from "../dom.ts";
import type { Site } from "../engine.ts";
import type { Measures } from "../reports.ts";
import { Watched } from "../view-state.ts";
import { Chart } from "./chart.ts";
import { button, choice, segments } from "./controls.ts";
import type { Drawer } from "./drawers.ts";
import { junctionLabel } from "./junction-card.ts";
import { say, saying } from "./language.ts";
import { type Context, poll } from "./part.ts";

const shownSeconds = 1800;
const restMs = 500;
const noMeasures = (): Measures => ({ time: [], flow: [], delay: [], queue: [] });

/** Flow, delay and queue, of the whole site or of the selected junction. */
export class ChartsDrawer implements Drawer {
  readonly root = make("div");
  private readonly context: Context;
  private readonly scope = new Watched<"site" | "junction">("site");
  private readonly junctionButton = choice(this.scope, "junction", make("button"));
  private readonly hint = saying(make("p", "note"), "charts.hint");
  private readonly charts = {
    flow: new Chart("flow", "chart.flow", "unit.flow", "#62b6ff"),
    delay: new Chart("delay", "chart.delay", "unit.seconds", "#ffc55c"),
    queue: new Chart("queue", "chart.queue", "unit.metres", "#ff8a7a"),
  };
  private readonly scopes: HTMLElement;
  private readonly update = poll(this.root, this.ask.bind(this), restMs);
  private junction?: number;
  private measures = noMeasures();

  constructor(context: Context) {
    this.context = context;
    const whole = button(() => (this.scope.value = "site"), say("charts.site"));
    this.scopes = segments("charts.of", choice(this.scope, "site", whole), this.junctionButton);
    setShown(this.scopes, false);
    this.root.append(this.scopes, ...Object.values(this.charts).map(({ root }) => root), this.hint);
    this.scope.watch(context.refresh);
    context.state.selection.watch((selection) => {
      this.scope.value = selection?.kind === "junction" ? "junction" : "site";
    });
  }

  suits(site: Site): boolean {
    return site.hasRoads ?? true;
  }

  visit(): void {
    this.measures = noMeasures();
  }

  show(site: Site): void {
    const selection = this.context.state.selection.value;
    const selected = selection?.kind === "junction" ? selection.id : undefined;
    const junction = this.scope.value === "junction" ? selected : undefined;
    setShown(this.scopes, selected !== undefined);
    setShown(this.hint, selected === undefined && (site.junctions?.length ?? 0) > 0);
    setText(this.junctionButton, junctionLabel(site, selected ?? -1));
    if (junction !== this.junction) this.measures = noMeasures();
    this.junction = junction;
    this.update();
  }

  private async ask(): Promise<void> {
    const { measures, junction, context } = this;
    const fresh = await context.engine.ask("measures", { junction, since: measures.time.at(-1) });
    if (measures !== this.measures) return;
    const oldest = (fresh?.time.at(-1) ?? 0) - shownSeconds;
    const stale = measures.time.filter((time) => time <= oldest).length;
    for (const column of ["time", "flow", "delay", "queue"] as const) {
      const values: (number | null)[] = measures[column];
      values.splice(0, stale);
      values.push(...(fresh?.[column] ?? []));
    }
    const start = context.state.notices.settings.value?.clockStart ?? 0;
    const times = measures.time.map((time) => start + time);
    for (const column of ["flow", "delay", "queue"] as const) this.charts[column].show(times, measures[column]);
  }
}

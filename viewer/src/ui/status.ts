import { make, setShown, setText } from "../dom.ts";
import type { Frame, Site } from "../engine.ts";
import { countVehicles, countWalkers } from "../movers.ts";
import type { Settings } from "../reports.ts";
import { engineControls, Readout, readouts } from "./controls.ts";
import { formatClock, formatCount } from "./format.ts";
import { icon } from "./icons.ts";
import { named, saying } from "./language.ts";
import type { Context, Part } from "./part.ts";

/** The scenario's name, which opens the picker, with the clock and the counts. */
export class Status implements Part {
  readonly root: HTMLElement;
  private readonly context: Context;
  private readonly name = make("h1", { id: "name" }, "Crossway");
  private readonly clock = make("p", { id: "clock" });
  private readonly viewOnly = saying(make("p", { id: "view-only", hidden: true }), "viewOnly");
  private readonly choice = named(make("select", { id: "scenario" }), "scenario");
  private readonly picker = engineControls(icon("chevron"), this.choice);
  private readonly counts = {
    running: new Readout("count.running"),
    waiting: new Readout("count.waiting"),
    arrived: new Readout("count.arrived"),
    walking: new Readout("count.walking"),
    removed: new Readout("count.removed"),
  };
  private offered = "";
  private hadWalkers = false;

  constructor(context: Context, onOpen: (name: string) => void) {
    this.context = context;
    for (const [id, { value }] of Object.entries(this.counts)) value.id = id;
    this.counts.walking.root.id = "walkers";
    const title = make("header", {}, this.name, this.picker);
    const counts = readouts(...Object.values(this.counts));
    this.root = named(make("section", { id: "status", className: "card" }, title, this.clock, counts), "status");
    this.root.append(this.viewOnly);
    this.choice.addEventListener("change", () => {
      context.engine.send({ command: "open", scenario: this.choice.value });
      onOpen(this.choice.selectedOptions[0]?.text ?? "");
    });
    context.state.notices.settings.watch(this.offer.bind(this));
  }

  visit(site: Site): void {
    this.hadWalkers = false;
    setShown(this.viewOnly, site.viewOnly ?? false);
    this.offer(this.context.state.notices.settings.value);
    document.title = site.name ? `${site.name} · Crossway` : "Crossway";
    setText(this.name, site.name || "Crossway");
  }

  show(site: Site, frame: Frame): void {
    const start = this.context.state.notices.settings.value?.clockStart ?? site.clockStart;
    setText(this.clock, formatClock(start + frame.time, Number.isInteger(site.step * 10) ? 1 : 2));
    const count = (value: number, shown = site.hasRoads ?? true) => (shown ? formatCount(value) : undefined);
    const walking = countWalkers(frame);
    // Once there, the row stays, so that the panel does not jump.
    this.hadWalkers ||= walking > 0;
    // The engine's own count has those that have turned rigid.
    const rigid = frame.part ? 0 : (frame.guests?.filter(({ serial }) => serial !== 0).length ?? 0);
    this.counts.running.show(count(countVehicles(frame) + rigid));
    this.counts.waiting.show(count(frame.waiting));
    this.counts.arrived.show(count(frame.arrived));
    this.counts.walking.show(count(walking, this.hadWalkers));
    this.counts.removed.show(count(frame.removed, frame.removed > 0));
  }

  private offer(settings: Settings | undefined): void {
    const scenarios = settings?.scenarios ?? [];
    const offered = JSON.stringify(scenarios);
    if (offered !== this.offered) this.choice.replaceChildren(...scenarios.map(({ id, name }) => new Option(name, id)));
    this.offered = offered;
    this.choice.value = settings?.scenario ?? "";
    setShown(this.picker, scenarios.length > 1 && this.viewOnly.hidden === true);
  }
}

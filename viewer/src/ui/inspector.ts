import { make, setShown, setText } from "../dom.ts";
import type { Site } from "../engine.ts";
import { AgentCard } from "./agent-card.ts";
import { iconButton } from "./controls.ts";
import { JunctionCard } from "./junction-card.ts";
import { named, saying, t } from "./language.ts";
import { type Context, type Part, poll } from "./part.ts";
import { nameOf } from "./waits.ts";

/** Tells of the selected vehicle, walker or junction. A rigid-body car has a card of its own. */
export class Inspector implements Part {
  readonly root = named(make("section", { id: "inspector", className: "card sheet" }), "inspector");
  private readonly context: Context;
  private readonly title = make("h2");
  private readonly left = saying(make("p", "note"), "left");
  private readonly agent: AgentCard;
  private readonly junction: JunctionCard;
  private readonly update = poll(this.root, this.ask.bind(this));

  constructor(context: Context) {
    const { engine, state, actions } = context;
    this.context = context;
    this.agent = new AgentCard((selection) => (state.selection.value = selection));
    this.junction = new JunctionCard(engine, "selected-green");
    const focus = iconButton("focus", "inspector.find", actions.focus.bind(actions));
    const close = iconButton("close", "close", () => (state.selection.value = undefined));
    const body = make("div", "body", this.left, this.agent.root, this.junction.root);
    this.root.append(make("header", {}, this.title, focus, close), body);
    state.selection.watch((selection) => {
      setShown(this.root, selection !== undefined && selection.kind !== "car");
      setShown(this.junction.root, selection?.kind === "junction");
      for (const each of [this.left, this.agent.root]) setShown(each, false);
      setText(this.title, "");
      this.junction.clear();
    });
  }

  show(site: Site): void {
    const selection = this.context.state.selection.value;
    if (selection?.kind === "junction") {
      setText(this.title, t("party", t("junction"), site.junctions?.[selection.id]?.name ?? ""));
      this.junction.show(selection.id);
    } else if (selection) {
      this.update();
    }
  }

  private async ask(): Promise<void> {
    const { engine, state } = this.context;
    const selection = state.selection.value;
    if (selection?.kind !== "vehicle" && selection?.kind !== "walker") return;
    const report = await engine.ask(selection.kind, { serial: selection.id });
    if (selection !== state.selection.value) return;
    setShown(this.left, !report);
    setShown(this.agent.root, !!report);
    if (!report) return;
    setText(this.title, nameOf(report));
    this.agent.show(report);
  }
}

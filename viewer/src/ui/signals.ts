import { make, setShown } from "../dom.ts";
import type { Site } from "../engine.ts";
import type { Drawer } from "./drawers.ts";
import { JunctionCard } from "./junction-card.ts";
import { named } from "./language.ts";
import type { Context } from "./part.ts";

/** The timing of any signalled junction, without having to find it in the picture. */
export class SignalsDrawer implements Drawer {
  readonly root: HTMLElement;
  private readonly choice = named(make("select", { id: "signal" }), "junction");
  private readonly card: JunctionCard;

  constructor({ engine, state, refresh }: Context) {
    this.card = new JunctionCard(engine, "green");
    this.root = make("div", {}, this.choice, this.card.root);
    this.choice.addEventListener("change", refresh);
    state.selection.watch((selection) => {
      if (selection?.kind !== "junction") return;
      const option = [...this.choice.options].find(({ value }) => value === String(selection.id));
      if (option) option.selected = true;
    });
  }

  suits(site: Site): boolean {
    return site.junctions?.some(({ hasSignal }) => hasSignal) ?? false;
  }

  visit(site: Site, earlier?: Site): void {
    const chosen = earlier?.junctions?.[Number(this.choice.value)]?.name;
    this.card.clear();
    this.choice.replaceChildren();
    site.junctions?.forEach(({ name, label = name, hasSignal }, i) => {
      if (hasSignal) this.choice.append(new Option(label, String(i), false, name === chosen));
    });
    setShown(this.choice, this.choice.length > 1);
  }

  show(): void {
    this.card.show(Number(this.choice.value));
  }
}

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
  private readonly state: Context["state"];
  /** A city has thousands of signals, which are listed only once the drawer is opened. */
  private listLater?: () => void;

  constructor({ engine, state, refresh }: Context) {
    this.state = state;
    this.card = new JunctionCard(engine, "green");
    this.root = make("div", {}, this.choice, this.card.root);
    this.choice.addEventListener("change", refresh);
    state.selection.watch(this.chooseSelected.bind(this));
  }

  suits(site: Site): boolean {
    return site.junctions?.some(({ hasSignal }) => hasSignal) ?? false;
  }

  visit(site: Site, earlier?: Site): void {
    const chosen = earlier?.junctions?.[Number(this.choice.value)]?.name;
    this.card.clear();
    this.choice.replaceChildren();
    this.listLater = site.tiles && this.list.bind(this, site, chosen);
    if (!site.tiles) this.list(site, chosen);
  }

  show(): void {
    if (this.listLater) {
      this.listLater();
      this.listLater = undefined;
      this.chooseSelected();
    }
    this.card.show(Number(this.choice.value));
  }

  private list({ junctions = [] }: Site, chosen?: string): void {
    const options = new DocumentFragment();
    junctions.forEach(({ name, label = name, hasSignal }, i) => {
      if (hasSignal) options.append(new Option(label, String(i), false, name === chosen));
    });
    this.choice.append(options);
    setShown(this.choice, this.choice.length > 1);
  }

  private chooseSelected(): void {
    const selection = this.state.selection.value;
    if (selection?.kind !== "junction") return;
    const option = [...this.choice.options].find(({ value }) => value === String(selection.id));
    if (option) option.selected = true;
  }
}

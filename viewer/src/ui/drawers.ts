import { make, setShown } from "../dom.ts";
import type { Frame, Site } from "../engine.ts";
import { Watched } from "../view-state.ts";
import { button, iconButton } from "./controls.ts";
import { type Icon, icon } from "./icons.ts";
import { named, type Phrase, say, saying } from "./language.ts";
import type { Context, Part } from "./part.ts";

export interface Drawer extends Part {
  /** Whether there is anything in it for this site. */
  suits?(site: Site): boolean;
}

interface Slot {
  drawer: Drawer;
  handle: HTMLElement;
  card: HTMLElement;
}

/** A rail of handles, each of which opens a drawer. One is open at a time, and the others cost nothing. */
export class Drawers implements Part {
  readonly rail = named(make("nav", { id: "rail", className: "card" }), "tools");
  private readonly cards = make("div", { id: "drawers" });
  readonly root = make("div", { id: "side" }, this.rail, this.cards);
  private readonly open = new Watched<Slot | undefined>(undefined);
  private readonly slots: Slot[] = [];
  private readonly context: Context;

  constructor(context: Context) {
    this.context = context;
  }

  add(id: string, picture: Icon, title: Phrase, key: string, drawer: Drawer): void {
    const flip = () => {
      if (!handle.hidden) this.open.value = this.open.value === slot ? undefined : slot;
    };
    const handle = named(button(flip, icon(picture), say(title)), title);
    const header = make("header", {}, saying(make("h2"), title), iconButton("close", "close", this.close.bind(this)));
    const card = make("section", { id: `${id}-drawer`, className: "card sheet", tabIndex: -1 }, header, drawer.root);
    const slot = { drawer, handle, card };
    handle.className = "handle";
    handle.setAttribute("aria-controls", card.id);
    drawer.root.classList.add("body");
    this.slots.push(slot);
    this.rail.append(this.context.shortcuts.press(key, title, handle));
    this.cards.append(named(card, title));
    this.open.watch((open) => {
      if (open !== slot && card.contains(document.activeElement)) handle.focus();
      setShown(card, open === slot);
      handle.ariaExpanded = String(open === slot);
      if (open !== slot) return;
      if (handle.matches(":focus-visible")) card.focus();
      this.context.refresh();
    });
  }

  /** Says whether one was open. */
  close(): boolean {
    const wasOpen = this.open.value !== undefined;
    this.open.value = undefined;
    this.context.refresh();
    return wasOpen;
  }

  visit(site: Site, earlier?: Site): void {
    for (const { drawer, handle } of this.slots) {
      drawer.visit?.(site, earlier);
      setShown(handle, drawer.suits?.(site) ?? true);
    }
    if (this.open.value?.handle.hidden) this.close();
  }

  show(site: Site, frame: Frame): void {
    this.open.value?.drawer.show?.(site, frame);
  }
}

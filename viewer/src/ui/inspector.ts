import { make, setShown, setText } from "../dom.ts";
import { requestFor, type Valet } from "../drive/valet.ts";
import type { Frame, Guest, Kind, Site } from "../engine.ts";
import { guestAt, guestWithSerial } from "../guests.ts";
import type { Selection } from "../view-state.ts";
import { AgentCard } from "./agent-card.ts";
import { nameOfCar } from "./car-names.ts";
import { iconButton } from "./controls.ts";
import { GuestCard } from "./guest-card.ts";
import { JunctionCard, junctionLabel } from "./junction-card.ts";
import { named, saying, t } from "./language.ts";
import { type Context, type Part, poll } from "./part.ts";
import { nameOf } from "./waits.ts";

/** The engine looks through all its vehicles to answer, so on a large site it is asked seldom. */
const largeSiteGapMs = 1000;

const guestFor = (frame: Frame, { kind, id }: Selection) =>
  kind === "car" ? guestAt(frame, id) : kind === "vehicle" ? guestWithSerial(frame, id) : undefined;

/** Tells of the selected vehicle, walker, guest or junction. A car of the site has a card of its own. */
export class Inspector implements Part {
  readonly root = named(make("section", { id: "inspector", className: "card sheet" }), "inspector");
  private readonly context: Context;
  private readonly title = make("h2");
  private readonly left = saying(make("p", "note"), "left");
  private readonly agent: AgentCard;
  private readonly junction: JunctionCard;
  private readonly guest = new GuestCard();
  private readonly takeOver: HTMLElement;
  /** The selection in the newest frame, while it is a guest. */
  private rigid?: Guest;
  private askedAt = -Infinity;
  private readonly update = poll(this.root, this.ask.bind(this));

  constructor(context: Context, valet: Valet) {
    const { engine, state, actions } = context;
    this.context = context;
    this.agent = new AgentCard((selection) => (state.selection.value = selection));
    this.junction = new JunctionCard(engine, "selected-green");
    const focus = iconButton("focus", "inspector.find", actions.focus.bind(actions));
    const close = iconButton("close", "close", () => (state.selection.value = undefined));
    this.takeOver = valet.takeOverButton(() => state.selection.value);
    const body = make("div", "body", this.left, this.agent.root, this.guest.root, this.junction.root, this.takeOver);
    this.root.append(make("header", {}, this.title, focus, close), body);
    state.selection.watch((selection) => {
      setShown(this.root, selection !== undefined && selection.kind !== "car");
      setShown(this.junction.root, selection?.kind === "junction");
      for (const each of [this.left, this.agent.root, this.guest.root, this.takeOver]) setShown(each, false);
      this.rigid = undefined;
      this.askedAt = -Infinity;
      setText(this.title, "");
      this.junction.clear();
    });
  }

  show(site: Site, frame: Frame): void {
    const selection = this.context.state.selection.value;
    if (selection?.kind === "junction") {
      setText(this.title, t("party", t("junction"), junctionLabel(site, selection.id)));
      this.junction.show(selection.id);
    } else if (selection) {
      this.showGuest(site, frame, selection);
      setShown(this.takeOver, !!requestFor(site, frame, selection));
      if (site.tiles && !frame.paused && !frame.finished && Date.now() < this.askedAt + largeSiteGapMs) return;
      this.askedAt = Date.now();
      this.update();
    }
  }

  private showGuest(site: Site, frame: Frame, selection: Selection): void {
    const { state } = this.context;
    const [before, guest] = [this.rigid, guestFor(frame, selection)];
    this.rigid = guest;
    setShown(this.guest.root, !!guest);
    if (!guest) return;
    this.guest.show(guest, frame);
    setShown(this.root, true);
    for (const each of [this.left, this.agent.root]) setShown(each, false);
    const type = site.types[guest.type ?? -1];
    if (!type) setText(this.title, nameOfCar(site, state, frame, guest.index));
    else if (!this.title.textContent) void this.askName(selection, type.model ?? type.kind);
    // The car has left, and its index is another's.
    if (selection.kind === "car" && before && before.number !== guest.number) state.selection.value = undefined;
  }

  private async askName(selection: Selection, kind: Kind): Promise<void> {
    const { engine, state } = this.context;
    const [name] = (await engine.ask("names", { serials: [selection.id] })) ?? [];
    if (selection === state.selection.value)
      setText(this.title, nameOf({ kind, serial: selection.id, name: name ?? "" }));
  }

  private async ask(): Promise<void> {
    const { engine, state } = this.context;
    const selection = state.selection.value;
    if (selection?.kind !== "vehicle" && selection?.kind !== "walker") return;
    if (this.rigid) return;
    const report = await engine.ask(selection.kind, { serial: selection.id });
    if (selection !== state.selection.value) return;
    setShown(this.left, !report && !this.rigid);
    setShown(this.agent.root, !!report && !this.rigid);
    if (!report) return;
    setText(this.title, nameOf(report));
    this.agent.show(report);
  }
}

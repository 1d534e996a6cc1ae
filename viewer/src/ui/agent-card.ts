import { make, setShown, setText } from "../dom.ts";
import type { FacedSignal, Party, VehicleReport, Wait, WalkerReport } from "../reports.ts";
import type { Selection } from "../view-state.ts";
import { button, Readout, readouts, section } from "./controls.ts";
import { formatSpeed } from "./format.ts";
import { language, t } from "./language.ts";
import { explain, mentionOf } from "./waits.ts";

const mostRoads = 8;

/** What a vehicle or a walker is doing, and why it waits. */
export class AgentCard {
  private readonly reason = make("p", { id: "wait-reason" });
  private readonly stood = make("p", "note");
  private readonly wait = make("div", "callout", this.reason, this.stood);
  private readonly speed = new Readout("speed", "agent-speed");
  private readonly state = new Readout("state", "agent-state");
  private readonly type = new Readout("vehicleType");
  private readonly signal = new Readout("signalAhead", "agent-signal");
  private readonly roads = make("p", { id: "route" });
  private readonly route = section("route", this.roads);
  readonly root = make("div", "stack", this.wait, readouts(this.speed, this.state, this.type, this.signal), this.route);
  private readonly select: (selection: Selection) => void;
  private readonly signalLink = button(() => {
    if (this.junction !== undefined) this.select({ kind: "junction", id: this.junction });
  });
  private junction?: number;
  private explained = "";

  constructor(select: (selection: Selection) => void) {
    this.select = select;
    this.signalLink.className = "link lamp";
    this.signal.value.append(this.signalLink);
  }

  show(report: VehicleReport | WalkerReport): void {
    const { speed, state, route, kind } = report;
    this.speed.show(kind === "pedestrian" ? t("unit.speed", (3.6 * speed).toFixed(1)) : formatSpeed(speed));
    this.state.show(t(`state.${state}`));
    this.type.show("type" in report && report.type !== kind ? report.type : undefined);
    this.showSignal(report.signal);
    this.showWait(report.wait);
    const roads = route.length > mostRoads ? [...route.slice(0, mostRoads - 2), "…", ...route.slice(-1)] : route;
    setShown(this.route, roads.length > 0);
    setText(this.roads, roads.join(" → "));
  }

  private showSignal(signal: FacedSignal | undefined): void {
    setShown(this.signal.root, signal !== undefined);
    if (!signal) return;
    this.junction = signal.junction;
    this.signalLink.disabled = signal.junction === undefined;
    this.signalLink.title = signal.name;
    this.signalLink.dataset.aspect = signal.aspect;
    setText(this.signalLink, t("signalIn", t(`aspect.${signal.aspect}`), Math.round(signal.distance)));
  }

  private showWait(wait: Wait | undefined): void {
    setShown(this.wait, wait !== undefined);
    if (!wait) return;
    setText(this.stood, wait.seconds >= 1 ? t("stoodFor", Math.round(wait.seconds)) : "");
    // A link that was made anew under the pointer would lose its click.
    const explained = JSON.stringify([language.value, wait.reason, wait.by]);
    if (explained !== this.explained) this.reason.replaceChildren(...explain(wait, this.linkTo.bind(this)));
    this.explained = explained;
  }

  private linkTo(party: Party): HTMLElement {
    const selection = { kind: party.kind === "pedestrian" ? "walker" : "vehicle", id: party.serial } as const;
    const link = button(this.select.bind(null, selection), mentionOf(party));
    link.className = "link";
    return link;
  }
}

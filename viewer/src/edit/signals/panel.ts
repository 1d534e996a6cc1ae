import { make, setShown } from "../../dom.ts";
import { language } from "../../ui/language.ts";
import type { Desk } from "../desk.ts";
import { word } from "../words.ts";
import { action, adviceOn, menu } from "./advice.ts";
import { Diagram, type Scale, scaleOf, startsOf, type Timekeeper } from "./diagram.ts";
import { type Phase, phrase, type Picture, pictureIn, type Plan, type TimeKey } from "./picture.ts";
import { legendOf, listOf, marksOf } from "./streams.ts";

/** Until a phase is chosen it leaves the junction alone, so that it can still be dragged. */
class SignalPanel implements Timekeeper {
  private readonly title = make("h2");
  private readonly cycle = make("output", "note");
  private readonly body = make("div", "body");
  private readonly advice = make("div", { className: "advice", role: "status" });
  readonly root = make(
    "section",
    { id: "edit-signal", className: "card sheet" },
    make("header", {}, this.title, this.cycle),
    this.body,
  );
  private readonly desk: Desk;
  private picture?: Picture;
  private planIndex = 0;
  private phase?: number;
  private stream?: number;
  private scale?: Scale;
  /** A time that shows, and has not been sent. */
  private held?: { phase: number; key: TimeKey; value: number; was?: number };
  private unanswered = 0;

  constructor(desk: Desk) {
    this.desk = desk;
    this.root.dataset.keepsKeys = "";
    desk.sheet.watch(this.take.bind(this));
    desk.isEditing.watch(this.take.bind(this));
    desk.draft.watch((draft) => (this.body.inert = draft === undefined));
    language.watch(this.show.bind(this));
  }

  private get plan(): Plan | undefined {
    return this.picture?.plans[this.planIndex];
  }

  choose(phase: number): void {
    if (this.phase === undefined) this.frame();
    this.phase = phase === this.phase ? undefined : phase;
    this.stream = this.scale = undefined;
    this.show();
  }

  preview(phase: number, key: TimeKey, value: number): void {
    const shown = this.plan?.phases[phase];
    if (!shown || shown[key] === value) return;
    this.held = { was: shown[key], ...this.held, phase, key, value };
    shown[key] = value;
    this.show();
  }

  commit(): void {
    if (!this.held) return;
    const { was, ...time } = this.held;
    this.held = undefined;
    if (time.value === was) this.take();
    else void this.send("time", time);
  }

  private take(): void {
    const picture = this.desk.isEditing.value ? pictureIn(this.desk.sheet.value?.sheet) : undefined;
    const isSame = picture?.signal === this.picture?.signal;
    // A sheet from before the last change would take it back for a moment.
    if (picture && isSame && (this.held || this.unanswered > 0)) return;
    if (!isSame || this.planIndex >= (picture?.plans.length ?? 0)) [this.planIndex, this.phase] = [0, undefined];
    if (!isSame || picture?.streams.length !== this.picture?.streams.length) this.stream = undefined;
    this.picture = structuredClone(picture);
    this.held = this.scale = undefined;
    this.show();
  }

  /** `then` is the phase to choose if it is done. */
  private async send(op: string, details: object = {}, then = this.phase): Promise<void> {
    const request = { op, ref: { kind: "signal", id: this.picture?.signal }, plan: this.planIndex, phase: this.phase };
    const before = this.desk.draft.value;
    this.unanswered++;
    const { refusal } = await this.desk.send({ ...request, ...details }).finally(() => this.unanswered--);
    if (!refusal && op !== "time") this.phase = then;
    // After a change, a new sheet is on its way.
    if (refusal ?? this.desk.draft.value === before) this.take();
  }

  private act(op: string, details?: object, then?: number): void {
    void this.send(op, details, then);
  }

  private pick(stream: number): void {
    const [name, light] = [this.picture?.streams[stream]?.name, this.plan?.phases[this.phase ?? -1]?.lights[stream]];
    if (!light) return;
    this.stream = stream;
    if (light.state === "conflict") this.show();
    else this.act("pick", { stream: name, way: light.state === "free" ? "auto" : "out" });
  }

  private frame(): void {
    const ends = this.picture?.streams.flatMap(({ lines }) => lines.flatMap((line) => line.slice(0, 1))) ?? [];
    const mean = (axis: 0 | 1 | 2) => ends.reduce((sum, end) => sum + end[axis], 0) / ends.length;
    if (ends.length > 0) this.desk.goTo([mean(0), mean(1), mean(2)]);
  }

  private show(): void {
    const { picture, plan, root } = this;
    setShown(root, plan !== undefined);
    if (!picture || !plan) {
      this.desk.marks.value = undefined;
      return;
    }
    if (this.phase !== undefined) this.phase = Math.min(this.phase, plan.phases.length - 1);
    const phase = plan.phases[this.phase ?? -1];
    const focus = document.activeElement instanceof HTMLElement ? document.activeElement.dataset.focus : undefined;
    const diagram = new Diagram(picture, plan, this);
    this.scale ??= scaleOf(plan, phase);
    root.ariaLabel = this.title.textContent = word("Signal plan");
    const [least, most] = this.held && !plan.isActuated ? [startsOf(plan).end, 0] : [plan.cycle, plan.longestCycle];
    const seconds = (most > least ? [least, most] : [least]).map((each) => Number(each.toFixed(1))).join("–");
    this.cycle.textContent = phrase("Cycle {0} s", seconds);
    const rest = phase
      ? this.phaseParts(picture, plan, phase, diagram)
      : [make("p", "note", word("Choose a phase to change what goes in it."))];
    if (!phase) this.desk.marks.value = undefined;
    this.body.replaceChildren(
      ...this.planParts(picture, plan),
      diagram.cycle(this.phase, this.scale.cycle),
      this.actions(plan),
      ...rest,
    );
    const focusable = [...root.querySelectorAll<HTMLElement>("[data-focus]")];
    focusable.find((each) => each.dataset.focus === focus)?.focus({ preventScroll: true });
  }

  private planParts({ plans, hasStages }: Picture, plan: Plan): HTMLElement[] {
    const kinds = ["Fixed", "Actuated"].map((label, i) => {
      const isIt = plan.isActuated === (i === 1);
      const made = action(label, () => {
        if (!isIt) this.act("actuate", { value: i === 1 });
      });
      return Object.assign(made, { ariaPressed: String(isIt) });
    });
    const parts: HTMLElement[] = [make("div", { className: "segments", role: "group" }, ...kinds)];
    if (plans.length > 1) {
      const names = plans.map(({ id }, i): [string, string] => [String(i), i === 0 ? word("Main plan") : id]);
      parts.unshift(
        menu("Plan", names, String(this.planIndex), (index) => {
          [this.planIndex, this.scale] = [Number(index), undefined];
          this.show();
        }),
      );
    }
    const isMain = this.planIndex === 0;
    if (plan.isWritten && !hasStages)
      parts.push(
        action(isMain ? "Back to automatic" : "Follow the main plan", this.act.bind(this, "automatic", {}, undefined)),
      );
    if (!plan.isWritten)
      parts.push(make("span", "note", word(isMain ? "Automatic until you change it" : "Follows the main plan")));
    const flashing = plan.flashes ? [make("p", "note", word("This plan flashes, so its phases do not run."))] : [];
    return [make("div", "actions plan", ...parts), ...flashing];
  }

  private actions({ phases }: Plan): HTMLElement {
    const { phase } = this;
    const after = phase ?? phases.length - 1;
    const shift = (label: string, by: number) => {
      const [own, next] = [phases[after], phases[after + by]];
      // With two rings, a phase that passes a barrier takes its neighbours along.
      const then = phases.every(({ ring }) => ring === 0) || next?.side === own?.side ? after + by : after;
      return action(
        label,
        this.act.bind(this, "shift_phase", { later: by > 0 }, then),
        phase !== undefined && next?.ring === own?.ring,
      );
    };
    const add = () => {
      if (phase === undefined) this.frame();
      this.stream = undefined;
      this.act("add_phase", { phase: after }, after + 1);
    };
    const remove = action(
      "Remove",
      this.act.bind(this, "remove_phase", {}, phase),
      phase !== undefined && phases.length > 1,
    );
    return make("div", "actions", action("Add", add), shift("Earlier", -1), shift("Later", 1), remove);
  }

  private phaseParts(picture: Picture, plan: Plan, phase: Phase, diagram: Diagram): HTMLElement[] {
    const { stream, phase: index = 0 } = this;
    const light = phase.lights[stream ?? -1];
    const highlighted = stream !== undefined && light?.with !== undefined ? [stream, light.with] : [];
    const pick = this.pick.bind(this);
    if (!this.held) this.desk.marks.value = marksOf(picture, phase, highlighted, pick);
    const act = (op: string, details?: object) => {
      this.act(op, details, op === "add_phase" ? index + 1 : index);
    };
    this.advice.replaceChildren(...adviceOn(picture, plan, phase, stream, act));
    const times = diagram.enlarged(index, phase, this.scale?.phase ?? 1);
    return [
      make("h3", {}, diagram.titleOf(phase)),
      times,
      listOf(picture, phase, highlighted, pick),
      legendOf(picture),
      this.advice,
    ];
  }
}

/** Shows the plan of the selected junction's signal, and sends what the user changes in it. */
export function signalPanel(desk: Desk): HTMLElement {
  return new SignalPanel(desk).root;
}

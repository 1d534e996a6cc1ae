// The timing diagram: every phase in its place in the cycle, and the chosen one enlarged.

import { make } from "../../dom.ts";
import { button } from "../../ui/controls.ts";
import { word } from "../words.ts";
import { goes, type Phase, phrase, type Picture, type Plan, type TimeKey, timeKeys } from "./picture.ts";

export interface Timekeeper {
  /** Shows a time that is being dragged. */
  preview(phase: number, key: TimeKey, seconds: number): void;
  /** Sends the last one that was shown, if any was. */
  commit(): void;
  choose(phase: number): void;
}

/** The seconds that the whole diagram and the enlarged phase are wide. They hold still during a drag. */
export interface Scale {
  cycle: number;
  phase: number;
}

const labels = { green: "Green", max_green: "Longest green", yellow: "Yellow", all_red: "All red" };
const longest = 600;
/** Room to drag into. */
const slack = 1.12;

const tenths = (seconds: number) => Math.round(10 * seconds) / 10;
const widthOf = (phase: Phase, key: TimeKey) =>
  Math.max(0, (phase[key] ?? 0) - (key === "max_green" ? phase.green : 0));
const lengthOf = (phase: Phase) => timeKeys.reduce((sum, key) => sum + widthOf(phase, key), phase.lead);

/** When each phase starts, and when the last ends. Rings wait for each other at a barrier. */
export function startsOf({ phases }: Plan): { starts: number[]; end: number } {
  const starts: number[] = [];
  let barrier = 0;
  for (const side of new Set(phases.map((phase) => phase.side).sort((a, b) => a - b))) {
    const ends = new Map<number, number>();
    for (const [i, phase] of phases.entries()) {
      if (phase.side !== side) continue;
      const start = ends.get(phase.ring) ?? barrier;
      starts[i] = start;
      ends.set(phase.ring, start + lengthOf(phase));
    }
    barrier = Math.max(...ends.values());
  }
  return { starts, end: barrier };
}

export const scaleOf = (plan: Plan, chosen: Phase | undefined): Scale => ({
  cycle: slack * Math.max(1, startsOf(plan).end),
  phase: slack * Math.max(10, chosen ? lengthOf(chosen) : 0),
});

export class Diagram {
  private readonly picture: Picture;
  private readonly plan: Plan;
  private readonly keeper: Timekeeper;

  constructor(picture: Picture, plan: Plan, keeper: Timekeeper) {
    this.picture = picture;
    this.plan = plan;
    this.keeper = keeper;
  }

  titleOf({ number }: Phase): string {
    return phrase(this.picture.hasStages ? "Stage {0}" : "Phase {0}", number);
  }

  cycle(chosen: number | undefined, span: number): HTMLElement {
    const { starts } = startsOf(this.plan);
    const rows = this.plan.phases.map((phase, i) => {
      const choose = this.keeper.choose.bind(this.keeper, i);
      const name = button(choose, String(phase.number));
      Object.assign(name, { ariaLabel: this.titleOf(phase), ariaPressed: String(i === chosen) });
      name.dataset.focus = `phase ${i}`;
      const track = this.track(i, phase, starts[i] ?? 0, span, false);
      track.addEventListener("click", ({ target }) => {
        if (i !== chosen && target instanceof HTMLElement && target.role !== "slider") choose();
      });
      return make("li", i === chosen ? "chosen" : "", name, track);
    });
    return make("ol", { className: "cycle", ariaLabel: word("Timing diagram") }, ...rows);
  }

  enlarged(index: number, phase: Phase, span: number): HTMLElement {
    const times = timeKeys.filter((key) => phase[key] !== undefined);
    const values = times.map((key) =>
      make("li", key, `${this.labelOf(key)} ${phrase("{0} s", tenths(phase[key] ?? 0))}`),
    );
    return make("div", "enlarged", this.track(index, phase, 0, span, true), make("ul", "legend", ...values));
  }

  private labelOf(key: TimeKey): string {
    return word(key === "green" && this.picture.hasStages ? "Duration" : labels[key]);
  }

  private track(index: number, phase: Phase, start: number, span: number, isEnlarged: boolean): HTMLElement {
    const track = make("div", "track");
    let at = start;
    const place = (part: HTMLElement, seconds?: number) => {
      part.style.left = `${(100 * at) / span}%`;
      if (seconds !== undefined) part.style.width = `${(100 * seconds) / span}%`;
      at += seconds ?? 0;
      track.append(part);
    };
    place(make("span", "lead"), phase.lead);
    for (const key of timeKeys) {
      if (phase[key] === undefined) continue;
      const isGreen = key === "green";
      place(
        make("span", isGreen ? this.colourOf(phase) : key, isGreen ? String(tenths(phase.green)) : ""),
        widthOf(phase, key),
      );
      if (isEnlarged || isGreen) place(this.handle(index, phase, key, span, isEnlarged));
    }
    return track;
  }

  private colourOf({ lights }: Phase): TimeKey {
    if (lights.some(({ state }) => state === "yellow")) return "yellow";
    return lights.some(goes) ? "green" : "all_red";
  }

  private handle(index: number, phase: Phase, key: TimeKey, span: number, isEnlarged: boolean): HTMLElement {
    const now = phase[key] ?? 0;
    const least = { green: phase.least, max_green: phase.green, yellow: 0, all_red: 0 }[key];
    const step = key.endsWith("green") ? 1 : 0.5;
    const show = (seconds: number) => {
      this.keeper.preview(index, key, Math.min(Math.max(tenths(seconds), least), key === "yellow" ? 60 : longest));
    };
    const handle = make("div", {
      className: `grip for-${key}`,
      role: "slider",
      tabIndex: 0,
      ariaLabel: isEnlarged ? this.labelOf(key) : `${this.titleOf(phase)}: ${this.labelOf(key)}`,
      ariaValueMin: String(least),
      ariaValueMax: String(longest),
      ariaValueNow: String(now),
      ariaValueText: phrase("{0} s", now),
    });
    handle.title = handle.ariaLabel ?? "";
    handle.dataset.focus = `${key} ${index} ${String(isEnlarged)}`;
    // Each preview draws the diagram afresh, so the drag is followed on the window.
    handle.addEventListener("pointerdown", (down) => {
      if (down.button !== 0) return;
      down.preventDefault();
      handle.focus();
      const perPixel = span / (handle.parentElement?.clientWidth ?? 1);
      const drag = new AbortController();
      const follow = ({ clientX }: PointerEvent) => {
        const change = (clientX - down.clientX) * perPixel;
        show(Math.abs(change) < step / 2 ? now : step * Math.round((now + change) / step));
      };
      const finish = () => {
        drag.abort();
        this.keeper.commit();
      };
      addEventListener("pointermove", follow, { signal: drag.signal });
      for (const end of ["pointerup", "pointercancel"]) addEventListener(end, finish, { signal: drag.signal });
    });
    handle.addEventListener("keydown", (event) => {
      const size = event.shiftKey ? 0.1 : step;
      const changes: Partial<Record<string, number>> = {
        ArrowRight: size,
        ArrowUp: size,
        ArrowLeft: -size,
        ArrowDown: -size,
        PageUp: 5 * step,
        PageDown: -5 * step,
        Home: -now,
      };
      const change = changes[event.key];
      if (change === undefined) return;
      event.preventDefault();
      event.stopPropagation();
      show(now + change);
      addEventListener("keyup", this.keeper.commit.bind(this.keeper), { once: true, capture: true });
    });
    return handle;
  }
}

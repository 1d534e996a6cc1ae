import { element, onPress, setText } from "./dom.ts";
import type { Engine, Frame, Site } from "./engine.ts";

/** How long a slider that was just moved ignores the engine, whose frames may still carry the old value. */
const settleMs = 500;

function formatClock(seconds: number, decimals: number): string {
  const rounded = Number(seconds.toFixed(decimals));
  const minutes = String(Math.floor(rounded / 60) % 60).padStart(2, "0");
  const rest = (rounded % 60).toFixed(decimals).padStart(3 + decimals, "0");
  return `${Math.floor(rounded / 3600)}:${minutes}:${rest}`;
}

class Slider {
  private readonly input: HTMLInputElement;
  private movedAt = -Infinity;

  constructor(id: string, onMove: (position: number) => void) {
    this.input = element(id, HTMLInputElement);
    this.input.addEventListener("input", () => {
      this.movedAt = performance.now();
      onMove(this.input.valueAsNumber);
    });
  }

  show(position: number, label: string): void {
    setText(`${this.input.id}-value`, label);
    this.input.ariaValueText = label;
    if (position > Number(this.input.max)) this.input.max = String(Math.ceil(position));
    if (performance.now() - this.movedAt > settleMs) this.input.valueAsNumber = position;
  }
}

export function showBanner(message: string | undefined): void {
  element("banner", HTMLElement).hidden = message === undefined;
  for (const id of ["controls", "car-cards"]) element(id, HTMLFieldSetElement).disabled = message !== undefined;
  setText("banner", message ?? "");
}

/** The clock, the counts and the controls. They show what the engine reports, so that all tabs agree. */
export class Panel {
  private readonly speed: Slider;
  private readonly demand: Slider;
  private paused = false;

  constructor(engine: Engine) {
    onPress("pause", " ", () => {
      engine.send({ command: this.paused ? "resume" : "pause" });
    });
    onPress("step", ".", () => {
      engine.send({ command: "step" });
    });
    this.speed = new Slider("speed", (position) => {
      engine.send({ command: "speed", value: 2 ** position });
    });
    this.demand = new Slider("demand", (value) => {
      engine.send({ command: "demand", value });
    });
  }

  show(site: Site, frame: Frame): void {
    this.paused = frame.paused;
    const title = site.name ? `${site.name} · Crossway` : "Crossway";
    if (document.title !== title) document.title = title;
    const decimals = Number.isInteger(site.step * 10) ? 1 : 2;
    setText("name", site.name || "Crossway");
    setText("clock", formatClock(site.clockStart + frame.time, decimals));
    const { hasRoads = true, hasWalkers = false } = site;
    for (const row of document.querySelectorAll<HTMLElement>(".traffic")) row.hidden = !hasRoads;
    element("demand-control", HTMLElement).hidden = !hasRoads && !hasWalkers;
    setText("close-up", site.cars?.length ? "Follow" : "Close up");
    setText("running", frame.bodies.length.toLocaleString());
    const walking = frame.walkers?.length ?? 0;
    setText("walking", walking.toLocaleString());
    // Once there, the row stays, so that the panel does not jump.
    if (walking > 0) element("walkers", HTMLElement).hidden = false;
    for (const count of ["waiting", "arrived", "removed"] as const) setText(count, frame[count].toLocaleString());
    element("removals", HTMLElement).hidden = frame.removed === 0;
    setText("pause", frame.finished ? "Finished" : frame.paused ? "Play" : "Pause");
    for (const id of ["pause", "step"]) element(id, HTMLButtonElement).disabled = frame.finished;
    this.speed.show(Math.log2(frame.speed), `${Number(frame.speed.toFixed(2))}×`);
    this.demand.show(frame.demand, `${Math.round(frame.demand * 100)}%`);
  }
}

import type { Frame, Site } from "../engine.ts";
import { engineControls, iconButton } from "./controls.ts";
import { setIcon } from "./icons.ts";
import { named, say } from "./language.ts";
import type { Context, Part } from "./part.ts";
import { Slider } from "./slider.ts";

/** Of the speed, as powers of two. */
const doublings = { min: -2, max: 6, step: 1 };

/** Pause, step and speed. */
export class Transport implements Part {
  readonly root: HTMLElement;
  private readonly pause: HTMLButtonElement;
  private readonly step: HTMLButtonElement;
  private readonly speed: Slider;

  /** `newest` gives the newest frame, which may not have been shown yet. */
  constructor({ engine, shortcuts }: Context, newest: () => Frame | undefined) {
    const setSpeed = (position: number) => {
      engine.send({ command: "speed", value: 2 ** Math.min(Math.max(position, doublings.min), doublings.max) });
    };
    const changeSpeed = (by: number) => () => {
      setSpeed(Math.round(Math.log2(newest()?.speed ?? 1)) + by);
    };
    this.pause = iconButton("pause", "pause", () => {
      engine.send({ command: newest()?.paused ? "resume" : "pause" });
    });
    this.pause.id = "pause";
    this.step = iconButton("step", "step", () => {
      engine.send({ command: "step" });
    });
    this.speed = new Slider("speed", say("runSpeed"), doublings, setSpeed);
    shortcuts.press(" ", "help.pause", this.pause);
    shortcuts.press(".", "step", this.step);
    shortcuts.add("[", "slower", changeSpeed(-1));
    shortcuts.add("]", "faster", changeSpeed(1));
    this.root = named(engineControls(this.pause, this.step, this.speed.root), "run");
    this.root.id = "transport";
    this.root.classList.add("card");
  }

  show(_site: Site, frame: Frame): void {
    const offer = frame.finished ? "finished" : frame.paused ? "play" : "pause";
    setIcon(named(this.pause, offer), offer);
    for (const each of [this.pause, this.step]) each.disabled = frame.finished;
    this.speed.show(Math.log2(frame.speed), `${Number(frame.speed.toFixed(2))}×`);
  }
}

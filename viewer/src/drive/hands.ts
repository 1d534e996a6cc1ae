import type { Command } from "../engine.ts";
import { connectedPads, Gamepads } from "./gamepads.ts";
import { Helm } from "./helm.ts";
import { combine, idle, type Order } from "./input.ts";
import { Keyboard } from "./keyboard.ts";
import { Touch } from "./touch.ts";

/** By a timer, as pictures may be few, or none at all. */
const readMs = 25;

/** Joins keyboard, gamepads and touch to the helm, for as long as somebody drives. */
export class Hands {
  readonly helm: Helm;
  readonly touch = new Touch(this.read.bind(this));
  /** The car's, in metres a second. */
  speed = 0;
  private readonly keyboard: Keyboard;
  private readonly gamepads: Gamepads;
  private timer?: ReturnType<typeof setInterval>;
  /** A gamepad goes on being heard in a window that has lost the focus. */
  private hasFocus = true;

  constructor(send: (command: Command) => void, onOrder: (order: Order) => void) {
    this.helm = new Helm(send);
    this.gamepads = new Gamepads(onOrder);
    this.keyboard = new Keyboard({
      isDriving: () => this.timer !== undefined,
      onChange: this.read.bind(this),
      onOrder,
    });
    addEventListener("focus", () => (this.hasFocus = true));
    addEventListener("blur", () => {
      this.hasFocus = false;
      this.release();
    });
    document.addEventListener("visibilitychange", this.release.bind(this));
  }

  /** For each new car. */
  start(): void {
    this.helm.forget();
    this.timer ??= setInterval(this.read.bind(this), readMs);
  }

  stop(): void {
    clearInterval(this.timer);
    this.timer = undefined;
    this.helm.forget();
    this.release();
  }

  private release(): void {
    for (const each of [this.keyboard, this.gamepads, this.touch, this.helm]) each.release();
  }

  private read(): void {
    if (this.timer === undefined || document.hidden) return;
    const pads = this.hasFocus ? this.gamepads.read(connectedPads()) : idle;
    this.helm.update(combine([this.keyboard.read(), this.touch.read(), pads]), this.speed, performance.now() / 1000);
  }
}

import type { Input, Order } from "./input.ts";

/** By `KeyboardEvent.code`, so that they lie alike on any keyboard. */
const holds = {
  go: ["KeyW", "ArrowUp"],
  back: ["KeyS", "ArrowDown"],
  left: ["KeyA", "ArrowLeft"],
  right: ["KeyD", "ArrowRight"],
  handbrake: ["Space"],
};
const heldCodes = new Set(Object.values(holds).flat());
const orders: Partial<Record<string, Order>> = { KeyR: "reset", KeyE: "autopilot", KeyC: "camera" };

/** Whether a key is for the browser, or for a control or a menu that has the focus. */
export function isKept({ target, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  const keeper = target instanceof Element && target.closest("dialog, select, input, textarea, [data-keeps-keys]");
  return ctrlKey || metaKey || altKey || !!keeper;
}

export interface KeyboardListener {
  isDriving(): boolean;
  onChange(): void;
  onOrder(order: Order): void;
}

/** While somebody drives, it takes its keys before the page's shortcuts see them. */
export class Keyboard {
  private readonly held = new Set<string>();
  private readonly listener: KeyboardListener;

  constructor(listener: KeyboardListener) {
    this.listener = listener;
    addEventListener("keydown", this.press.bind(this), true);
    addEventListener("keyup", this.lift.bind(this), true);
  }

  read(): Input {
    const share = (name: keyof typeof holds) => Number(holds[name].some((code) => this.held.has(code)));
    const steer = share("left") - share("right");
    return { steer, go: share("go"), back: share("back"), handbrake: share("handbrake") > 0 };
  }

  release(): void {
    this.held.clear();
  }

  private press(event: KeyboardEvent): void {
    // A Mac does not tell of keys that are let go while Command is down.
    if (event.metaKey) this.release();
    const order = orders[event.code];
    if (!this.listener.isDriving() || isKept(event) || !(order ?? heldCodes.has(event.code))) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (order) {
      if (!event.repeat) this.listener.onOrder(order);
    } else if (!this.held.has(event.code)) {
      this.held.add(event.code);
      this.listener.onChange();
    }
  }

  private lift(event: KeyboardEvent): void {
    if (!this.held.delete(event.code)) return;
    // Space would otherwise press the button that has the focus.
    event.preventDefault();
    this.listener.onChange();
  }
}

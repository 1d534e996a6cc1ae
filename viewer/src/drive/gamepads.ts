import { beyond, combine, type Input, type Order } from "./input.ts";

/** Indices in the standard mapping. */
const buttons = { handbrake: 0, back: 6, go: 7, left: 14, right: 15 };
const orders: [number, Order][] = [
  [1, "autopilot"],
  [2, "camera"],
  [3, "reset"],
];
const deadZones = { stick: 0.14, trigger: 0.05 };

export type Pad = Pick<Gamepad, "axes"> & { buttons: readonly Pick<GamepadButton, "pressed" | "value">[] };

function inputOf(pad: Pad): Input {
  const share = (name: keyof typeof buttons) => beyond(deadZones.trigger, pad.buttons[buttons[name]]?.value ?? 0);
  const stick = beyond(deadZones.stick, pad.axes[0] ?? 0);
  // Finer about the middle.
  const steer = share("left") - share("right") - (stick * (1 + Math.abs(stick))) / 2;
  return { steer, go: share("go"), back: share("back"), handbrake: share("handbrake") > 0.5 };
}

/** A page in a frame may be denied them. */
export function connectedPads(): Pad[] {
  try {
    return navigator.getGamepads().filter((pad) => pad !== null);
  } catch {
    return [];
  }
}

/** All gamepads as one. They tell of nothing by themselves, and must be read again and again. */
export class Gamepads {
  private readonly onOrder: (order: Order) => void;
  /** Before the first reading, none counts as newly pressed. */
  private pressed?: Order[];

  constructor(onOrder: (order: Order) => void) {
    this.onOrder = onOrder;
  }

  read(pads: Pad[]): Input {
    const before = this.pressed;
    this.pressed = orders.filter(([at]) => pads.some((pad) => pad.buttons[at]?.pressed)).map(([, order]) => order);
    for (const order of this.pressed) if (before && !before.includes(order)) this.onOrder(order);
    return combine(pads.map(inputOf));
  }

  release(): void {
    this.pressed = undefined;
  }
}

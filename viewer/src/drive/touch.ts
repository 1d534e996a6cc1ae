import { make } from "../dom.ts";
import { type Icon, icon } from "../ui/icons.ts";
import { named, type Phrase } from "../ui/language.ts";
import { beyond, type Input } from "./input.ts";

/** Full lock is this share of the way from the middle of the wheel's pad to its edge. */
const fullLock = 0.8;
const deadZone = 0.08;

/** Something on the screen that one finger holds. The finger may slide off it. */
class Grip {
  readonly root: HTMLElement;
  /** While it is held: where, from -1 at its left edge to 1 at its right. */
  across?: number;
  private finger?: number;

  constructor(id: string, name: Phrase, pictures: Icon[], onChange: () => void) {
    this.root = named(make("div", { id, className: "grip", role: "img" }, ...pictures.map(icon)), name);
    const move = ({ pointerId, clientX }: PointerEvent) => {
      if (pointerId !== this.finger) return;
      const { left, width } = this.root.getBoundingClientRect();
      this.across = Math.max(-1, Math.min(1, (2 * (clientX - left)) / width - 1));
      this.root.style.setProperty("--across", this.across.toFixed(2));
      onChange();
    };
    this.root.addEventListener("pointerdown", (event) => {
      this.finger = event.pointerId;
      this.root.setPointerCapture(event.pointerId);
      this.root.classList.add("held");
      move(event);
    });
    this.root.addEventListener("pointermove", move);
    for (const end of ["pointerup", "pointercancel", "lostpointercapture"] as const) {
      this.root.addEventListener(end, ({ pointerId }) => {
        if (pointerId !== this.finger) return;
        this.release();
        onChange();
      });
    }
    // A long press would open a menu.
    this.root.addEventListener("contextmenu", (event) => {
      event.preventDefault();
    });
  }

  release(): void {
    this.finger = this.across = undefined;
    this.root.classList.remove("held");
    this.root.style.removeProperty("--across");
  }
}

/** A wheel for one thumb, and pedals for the other. */
export class Touch {
  readonly wheel: HTMLElement;
  readonly pedals: HTMLElement;
  private readonly grips: Record<"wheel" | "go" | "back" | "handbrake", Grip>;

  constructor(onChange: () => void) {
    const { wheel, go, back, handbrake } = (this.grips = {
      wheel: new Grip("wheel", "drive.steer", ["chevron", "seat", "chevron"], onChange),
      go: new Grip("go", "drive.go", ["chevron"], onChange),
      back: new Grip("back", "drive.back", ["chevron"], onChange),
      handbrake: new Grip("handbrake", "drive.handbrake", ["handbrake"], onChange),
    });
    this.wheel = wheel.root;
    this.pedals = make("div", { id: "pedals" }, handbrake.root, back.root, go.root);
  }

  read(): Input {
    const isHeld = (name: keyof Touch["grips"]) => this.grips[name].across !== undefined;
    const steer = beyond(deadZone, -(this.grips.wheel.across ?? 0) / fullLock);
    return { steer, go: Number(isHeld("go")), back: Number(isHeld("back")), handbrake: isHeld("handbrake") };
  }

  release(): void {
    for (const grip of Object.values(this.grips)) grip.release();
  }
}

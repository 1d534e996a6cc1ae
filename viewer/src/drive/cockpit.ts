import { make, setShown } from "../dom.ts";
import type { Frame, Site } from "../engine.ts";
import { carAt, modelOf } from "../guests.ts";
import { iconButton, setPressed } from "../ui/controls.ts";
import { type Icon, setIcon } from "../ui/icons.ts";
import { named, type Phrase, say } from "../ui/language.ts";
import type { Context, Part } from "../ui/part.ts";
import { Dial } from "./dial.ts";
import { Hands } from "./hands.ts";
import type { Order } from "./input.ts";
import { leaveCar } from "./valet.ts";

const hint = (does: Phrase, ...keys: string[]) =>
  make("span", {}, ...keys.map((key) => make("kbd", {}, key)), say(does));

/** All that a driver sees and works. It comes on by itself whenever this tab has a seat. */
export class Cockpit implements Part {
  readonly root = named(make("section", { id: "cockpit", hidden: true }), "drive.cockpit");
  private readonly context: Context;
  private readonly hands: Hands;
  private readonly dial = new Dial();
  private readonly autopilot = this.button("autopilot", "drive.autopilot", "E", this.obey.bind(this, "autopilot"));
  private readonly camera = this.button("seat", "camera.seat", "C", this.obey.bind(this, "camera"));
  private readonly pause: HTMLButtonElement;
  private readonly piloted = make("p", { id: "piloted", className: "card pill", hidden: true }, say("drive.piloted"));
  /** A game has its own ways to pause, to leave and to tell of the keys, and no autopilot. */
  private readonly outsideGames: HTMLElement[];
  private readonly newest: () => Frame | undefined;
  private isGame = false;

  /** `newest` gives the newest frame, which may not have been shown yet. */
  constructor(context: Context, newest: () => Frame | undefined, sound: HTMLElement) {
    const { engine, state } = context;
    this.context = context;
    this.newest = newest;
    this.hands = new Hands(engine.send.bind(engine), this.obey.bind(this));
    this.pause = iconButton("pause", "pause", () => {
      engine.send({ command: newest()?.paused ? "resume" : "pause" });
    });
    const reset = this.button("reset", "drive.reset", "R", this.obey.bind(this, "reset"));
    const leave = this.button("leave", "drive.leave", "Enter", () => {
      leaveCar(engine, newest());
    });
    const buttons = [this.camera, reset, this.autopilot, this.pause, sound, leave];
    const hints = [hint("drive", "W", "A", "S", "D"), hint("drive.handbrake", "Space"), hint("car.reset", "R")];
    const keyHints = make("p", { id: "key-hints", className: "card pill" }, ...hints);
    this.outsideGames = [this.autopilot, this.pause, leave, keyHints];
    this.root.append(
      make("div", { id: "hints" }, keyHints, this.piloted),
      make("div", { id: "drive-bar", className: "card" }, ...buttons),
      this.dial.root,
      this.hands.touch.wheel,
      this.hands.touch.pedals,
    );
    this.watchForFingers();
    state.camera.watch((camera) => {
      setPressed(this.camera, camera === "seat");
    });
    state.driving.watch((car) => {
      setShown(this.root, car !== undefined);
      document.body.classList.toggle("driving", car !== undefined);
      if (car === undefined) this.hands.stop();
      else this.hands.start();
    });
  }

  visit(site: Site): void {
    this.isGame = site.game !== undefined;
    for (const each of this.outsideGames) setShown(each, !this.isGame);
  }

  show(site: Site, frame: Frame): void {
    const index = this.context.state.driving.value ?? -1;
    const car = carAt(frame, index);
    if (!car) return;
    this.hands.speed = car.speed;
    this.dial.show(car, modelOf(site, car, index)?.limitRpm ?? 0);
    setPressed(this.autopilot, car.autopilot);
    setShown(this.piloted, car.autopilot && !this.isGame);
    const offer = frame.finished ? "finished" : frame.paused ? "play" : "pause";
    setIcon(named(this.pause, offer), offer);
    this.pause.disabled = frame.finished;
  }

  private obey(order: Order): void {
    const { engine, state } = this.context;
    const frame = this.newest();
    if (order === "reset") engine.send({ command: "recover" });
    else if (order === "camera") state.camera.value = state.camera.value === "follow" ? "seat" : "follow";
    else if (this.isGame || !frame) return;
    else if (carAt(frame, state.driving.value ?? -1)?.autopilot) this.hands.helm.takeBack();
    else this.hands.helm.handOver();
  }

  private button(picture: Icon, name: Phrase, key: string, onPress: () => void): HTMLButtonElement {
    const made = iconButton(picture, name, onPress);
    made.dataset.key = made.ariaKeyShortcuts = key;
    made.title += ` (${key})`;
    return made;
  }

  /** The wheel and the pedals are there on a phone, and on any other screen from a touch until a key. */
  private watchForFingers(): void {
    const use = (isTouch: boolean) => this.root.classList.toggle("touch", isTouch);
    const isPhone = matchMedia("(pointer: coarse)").matches;
    use(isPhone);
    addEventListener("pointerdown", ({ pointerType }) => pointerType === "touch" && use(true), true);
    addEventListener("keyup", () => use(isPhone), true);
  }
}

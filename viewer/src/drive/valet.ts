import { make, setShown } from "../dom.ts";
import type { Command, Engine, Frame, Site } from "../engine.ts";
import { carAt, guestWithSerial, seatOf } from "../guests.ts";
import { rostersOf } from "../roster.ts";
import { nameOfModel } from "../ui/car-names.ts";
import { button, engineControls } from "../ui/controls.ts";
import { icon } from "../ui/icons.ts";
import { language, named, type Phrase, say, saying, t } from "../ui/language.ts";
import type { Context, Part } from "../ui/part.ts";
import type { Selection } from "../view-state.ts";
import { isKept } from "./keyboard.ts";

/** Seconds of the run, beyond two steps, after which a car that was asked for is taken not to be coming. */
const patience = 1;
/** A run that has finished only for want of traffic starts again for a driver, well within this. */
const restartMs = 1000;
const noteMs = 5000;

type Request = Extract<Command, { command: "drive" }>;

/** The first car has the engine make every street solid, which takes about 3 s and 700 MB for a thousand junctions. */
const mostJunctions = 4000;

const offersCars = ({ game, readOnly, rigidBodies, tiles, junctions = [] }: Site) =>
  !game && !readOnly && !rigidBodies && !(tiles && junctions.length > mostJunctions);

/** How to ask for the wheel of something. Riders, walkers and cars that somebody drives are not to be had. */
export function requestFor(site: Site, frame: Frame, { kind, id }: Selection): Request | undefined {
  const car = kind === "car" ? id : kind === "vehicle" ? guestWithSerial(frame, id)?.index : undefined;
  if (!offersCars(site)) return undefined;
  if (car !== undefined) {
    return carAt(frame, car) && !frame.seats?.some((seat) => seat.car === car) ? { command: "drive", car } : undefined;
  }
  const { vehicles } = rostersOf(frame);
  const type = kind === "vehicle" ? site.types[vehicles.type[vehicles.serial.indexOf(id)] ?? -1] : undefined;
  return type && type.kind !== "bike" && type.kind !== "motorcycle" ? { command: "drive", vehicle: id } : undefined;
}

/** An order waits for the next step, so a paused engine is made to take one. */
export function leaveCar(engine: Engine, newest: Frame | undefined): void {
  engine.send({ command: "leave" });
  if (newest?.paused) engine.send({ command: "step" });
}

/** The Drive button. It asks the engine for a car, and says so if none comes. */
export class Valet implements Part {
  private readonly label = say("drive");
  private readonly drive = button(() => {
    this.fetch(this.context.state.selection.value);
  });
  private readonly models = named(make("select", { id: "model" }), "drive.model");
  readonly root = engineControls(this.drive, make("div", "picker", this.models, icon("chevron")));
  readonly note = make("p", { id: "drive-note", className: "card", role: "status", hidden: true });
  private readonly context: Context;
  private readonly newest: () => Frame | undefined;
  private site?: Site;
  private awaited?: { askedAt: number; until?: number; failure: Phrase };
  private wasCutShort = false;
  private noteTimer?: ReturnType<typeof setTimeout>;

  /** `newest` gives the newest frame, which may not have been shown yet. */
  constructor(context: Context, newest: () => Frame | undefined) {
    this.context = context;
    this.newest = newest;
    this.root.id = "valet";
    this.root.classList.add("card");
    Object.assign(this.drive, { id: "drive", ariaKeyShortcuts: "Enter" }).append(icon("seat"), this.label);
    addEventListener("keydown", this.hear.bind(this));
    language.watch(this.listModels.bind(this));
    context.state.driving.watch(() => {
      this.awaited = undefined;
      setShown(this.note, false);
    });
  }

  /** A button for a card, which takes over what `target` gives. */
  takeOverButton(target: () => Selection | undefined): HTMLButtonElement {
    const made = button(() => {
      this.fetch(target());
    });
    made.append(icon("seat"), say("drive.this"));
    return Object.assign(made, { className: "take-over", hidden: true });
  }

  visit(site: Site): void {
    this.site = site;
    this.awaited = undefined;
    setShown(this.root, offersCars(site));
    this.listModels();
  }

  show(site: Site, frame: Frame): void {
    const selection = this.context.state.selection.value;
    const takesOver = !!selection && !!requestFor(site, frame, selection);
    saying(this.label, takesOver ? "drive.this" : "drive");
    this.models.disabled = takesOver;
    const isCutShort = frame.finished && !site.game && !!seatOf(frame, this.context.state.driver.value);
    if (isCutShort && !this.wasCutShort) this.tell("drive.finished");
    this.wasCutShort = isCutShort;
    if (!this.awaited) return;
    // Until it is seen to run at its new speed, the engine may be well ahead of the frames.
    if (frame.speed === 1 && !frame.paused && !frame.finished)
      this.awaited.until ??= frame.time + 2 * site.step + patience;
    const { askedAt, until = Infinity, failure } = this.awaited;
    if (frame.finished ? performance.now() - askedAt < restartMs : frame.time < until) return;
    this.tell(frame.finished ? "drive.finished" : failure);
    this.awaited = undefined;
  }

  /** Takes over `target` if that can be done, and otherwise asks for a new car. */
  private fetch(target: Selection | undefined): void {
    const [{ site }, frame] = [this, this.newest()];
    if (!site || !frame || !offersCars(site)) return;
    const { engine, actions, refresh } = this.context;
    const [x, y] = actions.lookedAt();
    const takeOver = target && requestFor(site, frame, target);
    engine.send({ command: "speed", value: 1 });
    engine.send(takeOver ?? { command: "drive", model: this.models.value || undefined, near: [x, y] });
    engine.send({ command: "resume" });
    this.awaited = { askedAt: performance.now(), failure: takeOver ? "drive.refused" : "drive.noRoom" };
    setShown(this.note, false);
    if (frame.finished) setTimeout(refresh, 1.1 * restartMs);
  }

  /** Enter gets in and out, unless it is meant for the control that has the focus. */
  private hear(event: KeyboardEvent): void {
    const isOnButton = event.target instanceof Element && event.target.matches("button, a");
    if (event.key !== "Enter" || event.repeat || isOnButton || isKept(event) || this.root.hidden) return;
    const { engine, state } = this.context;
    if (state.driving.value === undefined) this.fetch(state.selection.value);
    else leaveCar(engine, this.newest());
  }

  private listModels(): void {
    const { garage = [], carModels = [] } = this.site ?? {};
    const names = garage.flatMap((index) => carModels[index]?.name ?? []);
    const chosen = this.models.value;
    const options = names.map((name) => new Option(nameOfModel(name), name, false, name === chosen));
    this.models.replaceChildren(new Option(t("drive.usualModel"), ""), ...options);
  }

  private tell(phrase: Phrase): void {
    setShown(saying(this.note, phrase), true);
    clearTimeout(this.noteTimer);
    this.noteTimer = setTimeout(setShown, noteMs, this.note, false);
  }
}

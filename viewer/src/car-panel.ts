import { element } from "./dom.ts";
import type { Car, Engine, Frame, Site } from "./engine.ts";
import { paintOf } from "./picture/cars.ts";
import { tiltOf } from "./rigid-motion.ts";

/** A few cars are followed together while they are no further apart than this. */
const together = { cars: 3, metres: 60 };
/** How long a switch that was just thrown ignores the engine, whose frames may still carry the old value. */
const settleMs = 500;

function part<Type extends HTMLElement>(card: HTMLElement, name: string, type: new () => Type): Type {
  const found = card.querySelector(`.${name}`);
  if (!(found instanceof type)) throw new Error(`A car's card has no ${name}`);
  return found;
}

/** One car's read-out and controls. */
class CarCard {
  readonly card: HTMLElement;
  private readonly levelling: HTMLInputElement;
  private time = 0;
  private thrown = { at: -Infinity, time: -Infinity };

  constructor(engine: Engine, site: Site, car: number) {
    const { name = "", model = 0, hasCourse = false } = site.cars?.[car] ?? {};
    this.card = element("car-card", HTMLTemplateElement).content.firstElementChild?.cloneNode(true) as HTMLElement;
    this.card.ariaLabel = name;
    this.card.style.setProperty("--paint", paintOf(car).getStyle());
    this.write("name", name);
    part(this.card, "course", HTMLElement).hidden = !hasCourse;
    part(this.card, "struts", HTMLElement).hidden = site.carModels?.[model]?.strutRise === undefined;
    this.levelling = part(this.card, "levelling", HTMLInputElement);
    this.levelling.addEventListener("change", () => {
      this.thrown = { at: performance.now(), time: this.time };
      engine.send({ command: "levelling", car, value: this.levelling.checked });
    });
    part(this.card, "reset", HTMLButtonElement).addEventListener("click", () => {
      engine.send({ command: "reset", car });
    });
    // After a click the keys are for the whole page again.
    this.card.addEventListener("click", ({ target, detail }) => {
      if (detail > 0 && target instanceof HTMLElement) target.blur();
    });
  }

  show(car: Car, time: number): void {
    this.time = time;
    this.write("speed", `${Math.abs(3.6 * car.speed).toFixed(0)} km/h`);
    this.write("rpm", `${(10 * Math.round(car.rpm / 10)).toLocaleString()} rpm`);
    this.write("gear", ["R", "N"][car.gear + 1] ?? String(car.gear));
    this.write("laps", String(car.laps));
    this.write("tilt", `${((tiltOf(car) * 180) / Math.PI).toFixed(1)}°`);
    // A command takes effect with the next step, which a paused engine has yet to take.
    const settled = time > this.thrown.time && performance.now() - this.thrown.at > settleMs;
    if (settled) this.levelling.checked = car.levelling;
  }

  private write(name: string, text: string): void {
    const target = part(this.card, name, HTMLElement);
    if (target.textContent !== text) target.textContent = text;
  }
}

function areTogether(cars: Car[]): boolean {
  const near = ({ position: [x, y] }: Car) =>
    cars.every(({ position }) => Math.hypot(position[0] - x, position[1] - y) <= together.metres);
  return cars.length > 1 && cars.length <= together.cars && cars.every(near);
}

/** The choice of which cars to follow, and a card for each of them. */
export class CarPanel {
  /** Their places in the site's list. */
  chosen: number[] = [];
  private readonly engine: Engine;
  private readonly choice = element("follow", HTMLSelectElement);
  private readonly all = new Option("All cars", "all");
  private cards: CarCard[] = [];
  private site?: Site;
  private frame?: Frame;

  constructor(engine: Engine, onChoose: () => void) {
    this.engine = engine;
    this.choice.addEventListener("change", () => {
      this.choose(this.choice.value);
      onChoose();
    });
  }

  visit(site: Site): void {
    const cars = site.cars ?? [];
    this.site = site;
    this.frame = undefined;
    this.choice.replaceChildren(...cars.map(({ name }, car) => new Option(name, String(car))));
    if (cars.length > 1 && cars.length <= together.cars) this.choice.prepend(this.all);
    element("following", HTMLElement).hidden = cars.length < 2;
    element("cars", HTMLElement).hidden = cars.length === 0;
    this.choose(this.choice.options[0]?.value);
  }

  show(frame: Frame): void {
    this.frame = frame;
    this.all.disabled = !areTogether(frame.cars ?? []);
    if (this.all.disabled && this.chosen.length > 1) this.choose("0");
    this.chosen.forEach((index, i) => {
      const car = frame.cars?.[index];
      if (car) this.cards[i]?.show(car, frame.time);
    });
  }

  private choose(value = ""): void {
    const { site } = this;
    if (!site) return;
    this.choice.value = value;
    this.chosen = [...(site.cars ?? []).keys()].filter((car) => value === "all" || value === String(car));
    this.cards = this.chosen.map((car) => new CarCard(this.engine, site, car));
    element("car-cards", HTMLElement).replaceChildren(...this.cards.map(({ card }) => card));
    if (this.frame) this.show(this.frame);
  }
}

import { make, setShown } from "../dom.ts";
import type { Car, Engine, Site } from "../engine.ts";
import { paintOf } from "../picture/cars.ts";
import { tiltOf } from "../rigid-motion.ts";
import { button, Readout, readouts, switchRow } from "./controls.ts";
import { formatGear, formatRpm, formatSpeed } from "./format.ts";
import { say } from "./language.ts";

/** How long a switch that was just thrown ignores the engine, whose frames may still carry the old value. */
const settleMs = 500;

/** One rigid-body car's read-out and controls. */
export class CarCard {
  readonly root: HTMLElement;
  readonly takeOver: HTMLElement;
  private readonly rows = {
    speed: new Readout("speed", "speed"),
    rpm: new Readout("car.engine"),
    gear: new Readout("car.gear"),
    laps: new Readout("car.laps"),
    tilt: new Readout("car.tilt"),
  };
  private readonly levelling: HTMLInputElement;
  private readonly hasCourse: boolean;
  private time = 0;
  private thrown = { at: -Infinity, time: -Infinity };

  constructor(engine: Engine, site: Site, car: number, takeOver: HTMLElement) {
    const { name = "", model = 0, hasCourse = false } = site.cars?.[car] ?? {};
    this.hasCourse = hasCourse;
    this.takeOver = takeOver;
    const levelling = switchRow("car.levelling", (value) => {
      this.thrown = { at: performance.now(), time: this.time };
      engine.send({ command: "levelling", car, value });
    });
    this.levelling = levelling.input;
    setShown(levelling.root, site.carModels?.[model]?.strutRise !== undefined);
    const reset = button(() => {
      engine.send({ command: "reset", car });
    }, say("car.reset"));
    const header = make("header", {}, make("h2", {}, name), reset);
    this.root = make("article", { ariaLabel: name }, header, readouts(...Object.values(this.rows)), levelling.root);
    this.root.append(takeOver);
    this.root.style.setProperty("--paint", paintOf(car).getStyle());
  }

  show(car: Car, time: number): void {
    const { speed, rpm, gear, laps, tilt } = this.rows;
    this.time = time;
    speed.show(formatSpeed(car.speed));
    rpm.show(formatRpm(car.rpm));
    gear.show(formatGear(car.gear));
    laps.show(this.hasCourse ? String(car.laps) : undefined);
    tilt.show(`${((tiltOf(car) * 180) / Math.PI).toFixed(1)}°`);
    // A command takes effect with the next step, which a paused engine has yet to take.
    const settled = time > this.thrown.time && performance.now() - this.thrown.at > settleMs;
    if (settled) this.levelling.checked = car.levelling;
  }
}

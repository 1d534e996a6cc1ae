import { make, setShown } from "../dom.ts";
import { requestFor, type Valet } from "../drive/valet.ts";
import type { Car, Frame, Site } from "../engine.ts";
import { CarCard } from "./car-card.ts";
import { engineControls } from "./controls.ts";
import { named, saying } from "./language.ts";
import type { Context, Part } from "./part.ts";

/** A few cars are followed together while they are no further apart than this. */
const together = { cars: 3, metres: 60 };

function areTogether(cars: Car[]): boolean {
  const near = ({ position: [x, y] }: Car) =>
    cars.every(({ position }) => Math.hypot(position[0] - x, position[1] - y) <= together.metres);
  return cars.length > 1 && cars.length <= together.cars && cars.every(near);
}

/** The choice of which rigid-body cars to follow, and a card for each of them. */
export class Cars implements Part {
  private readonly choice = named(make("select", { id: "follow" }), "cars.follow");
  private readonly holder = engineControls();
  readonly root = make("section", { id: "cars", className: "card", hidden: true }, this.choice, this.holder);
  private readonly context: Context;
  private readonly valet: Valet;
  private all?: HTMLOptionElement;
  private cards = new Map<number, CarCard>();
  private site?: Site;

  constructor(context: Context, valet: Valet) {
    this.context = context;
    this.valet = valet;
    named(this.root, "cars");
    this.choice.addEventListener("change", () => {
      this.choose(this.choice.value);
      this.follow();
    });
    context.state.selection.watch((selection) => {
      const isOfSite = selection?.kind === "car" && selection.id < (this.site?.cars?.length ?? 0);
      if (isOfSite && !this.cards.has(selection.id)) this.choose(String(selection.id));
    });
  }

  /** Sends the camera after the chosen cars, and says whether there are any. */
  follow(): boolean {
    if (this.cards.size > 0) this.context.actions.followCars([...this.cards.keys()]);
    return this.cards.size > 0;
  }

  visit(site: Site, earlier?: Site): void {
    const chosen = earlier && this.choice.selectedOptions[0]?.text;
    const cars = site.cars ?? [];
    this.site = site;
    this.all = saying(new Option("", "all"), "cars.all");
    this.choice.replaceChildren(...cars.map(({ name }, car) => new Option(name, String(car))));
    if (cars.length > 1 && cars.length <= together.cars) this.choice.prepend(this.all);
    setShown(this.choice, cars.length > 1);
    setShown(this.root, cars.length > 0);
    const options = [...this.choice.options];
    this.choose((options.find(({ text }) => text === chosen) ?? options[0])?.value);
    if (!earlier) this.follow();
  }

  show(site: Site, frame: Frame): void {
    const areNear = areTogether(frame.cars ?? []);
    if (this.all) this.all.disabled = !areNear;
    if (!areNear && this.cards.size > 1) {
      const { camera, driving, selection } = this.context.state;
      const chosen = selection.value?.kind === "car" && this.cards.has(selection.value.id) ? selection.value.id : 0;
      this.choose(String(chosen));
      if (camera.value === "follow" && !selection.value && driving.value === undefined) this.follow();
    }
    for (const [index, card] of this.cards) {
      const car = frame.cars?.[index];
      if (car) card.show(car, frame.time);
      setShown(card.takeOver, !!requestFor(site, frame, { kind: "car", id: index }));
    }
  }

  private choose(value = ""): void {
    const { site, context } = this;
    if (!site) return;
    this.choice.value = value;
    const chosen = [...(site.cars ?? []).keys()].filter((car) => value === "all" || value === String(car));
    const takeOver = (id: number) => this.valet.takeOverButton(() => ({ kind: "car", id }));
    this.cards = new Map(chosen.map((car) => [car, new CarCard(context.engine, site, car, takeOver(car))]));
    this.holder.replaceChildren(...[...this.cards.values()].map(({ root }) => root));
    context.refresh();
  }
}

import { make, setShown } from "../dom.ts";
import type { Frame, Kind, Site } from "../engine.ts";
import type { Settings } from "../reports.ts";
import { engineControls, section } from "./controls.ts";
import type { Drawer } from "./drawers.ts";
import { formatPercent } from "./format.ts";
import { say } from "./language.ts";
import type { Context } from "./part.ts";
import { Slider } from "./slider.ts";

const scales = { min: 0, max: 3, step: 0.05 };
/** A share's factor is the square of its slider's position, so that a rare kind can be made common. */
const mixPositions = { min: 0, max: 4, step: 0.05 };

/** Demand, the number of pedestrians and the vehicle mix. */
export class TrafficDrawer implements Drawer {
  readonly root: HTMLElement;
  private readonly context: Context;
  private readonly demand: Slider;
  private readonly walkers: Slider;
  private readonly kinds = make("div", "rows");
  private readonly mix = section("mix", this.kinds);
  private shares = new Map<Kind, Slider>();

  constructor(context: Context) {
    const { engine } = context;
    this.context = context;
    this.demand = new Slider("demand", say("demand"), scales, (value) => {
      engine.send({ command: "demand", value });
    });
    this.walkers = new Slider("pedestrians", say("walkers"), scales, (value) => {
      engine.send({ command: "walkers", value });
    });
    this.root = make("div", {}, engineControls(this.demand.root, this.walkers.root, this.mix));
  }

  suits({ hasRoads = true, hasWalkers = false }: Site): boolean {
    return hasRoads || hasWalkers;
  }

  show(site: Site, frame: Frame): void {
    const { walkers = 1, mix = [] } = this.context.state.notices.settings.value ?? {};
    this.demand.show(frame.demand, formatPercent(frame.demand));
    setShown(this.walkers.root, site.hasWalkers ?? false);
    this.walkers.show(walkers, formatPercent(walkers));
    this.showMix(mix);
  }

  private showMix(mix: Settings["mix"]): void {
    if (mix.map(({ kind }) => kind).join() !== [...this.shares.keys()].join()) {
      this.shares = new Map(mix.map(({ kind }) => [kind, this.sliderFor(kind)]));
      this.kinds.replaceChildren(...[...this.shares.values()].map(({ root }) => root));
    }
    setShown(this.mix, mix.length > 1);
    for (const { kind, factor, share } of mix) this.shares.get(kind)?.show(Math.sqrt(factor), formatPercent(share));
  }

  private sliderFor(kind: Kind): Slider {
    return new Slider(`mix-${kind}`, say(`kind.${kind}`), mixPositions, (position) => {
      this.context.engine.send({ command: "mix", kind, value: position ** 2 });
    });
  }
}

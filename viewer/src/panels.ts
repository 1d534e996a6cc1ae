import type { Actions } from "./actions.ts";
import { CarPanel } from "./car-panel.ts";
import { onPress } from "./dom.ts";
import type { Engine, Frame, Site } from "./engine.ts";
import { Panel, showBanner } from "./panel.ts";
import type { ViewState } from "./view-state.ts";

/** All of the page but the picture. */
export class Panels {
  private readonly panel: Panel;
  private readonly carPanel: CarPanel;
  private readonly follow: () => void;

  constructor(engine: Engine, _state: ViewState, actions: Actions) {
    this.follow = () => {
      actions.followCars(this.carPanel.chosen);
    };
    this.panel = new Panel(engine);
    this.carPanel = new CarPanel(engine, this.follow);
    onPress("close-up", "c", () => {
      if (this.carPanel.chosen.length > 0) this.follow();
      else actions.closeUp();
    });
    onPress("overview", "o", () => {
      actions.overview();
    });
  }

  visit(site: Site): void {
    this.carPanel.visit(site);
    if (site.cars?.length) this.follow();
  }

  show(site: Site, frame: Frame): void {
    this.panel.show(site, frame);
    this.carPanel.show(frame);
    showBanner(undefined);
  }

  showTrouble(message: string): void {
    showBanner(message);
  }
}

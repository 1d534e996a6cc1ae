import { make, setShown, setText } from "../dom.ts";
import type { Settings } from "../reports.ts";
import { formatPercent } from "./format.ts";
import { named, say, t } from "./language.ts";
import { modal } from "./modal.ts";
import type { Context, Part } from "./part.ts";

/** Tells quietly of work that the engine is doing: baking light, or opening a scenario. */
export class Progress implements Part {
  private readonly opening = make("p", { className: "card pill", role: "status", hidden: true });
  readonly root = make("div", { id: "progress" }, this.opening);
  private failures?: number;

  constructor({ state }: Context) {
    const bar = named(make("progress"), "baking");
    const percent = make("span");
    const baking = make("p", { id: "baking", className: "card pill" }, say("baking"), bar, percent);
    this.root.append(baking);
    const showBake = () => {
      const progress = state.notices.lightmap.value?.progress ?? 1;
      setShown(baking, progress < 1 && state.effects.lightmap.value);
      bar.value = progress;
      setText(percent, formatPercent(progress));
    };
    state.notices.lightmap.watch(showBake);
    state.effects.lightmap.watch(showBake);
    state.notices.settings.watch(this.showFailure.bind(this));
  }

  visit(): void {
    this.showOpening(undefined);
  }

  showOpening(name: string | undefined): void {
    setShown(this.opening, name !== undefined);
    setText(this.opening, name === undefined ? "" : t("opening", name));
  }

  /** Only the tab that asked is told. */
  private showFailure(settings: Settings | undefined): void {
    const failure = settings?.failure;
    const isNews = failure && failure.count !== this.failures && !this.opening.hidden;
    this.failures = failure?.count;
    if (!isNews) return;
    this.showOpening(undefined);
    const name = settings.scenarios.find(({ id }) => id === failure.scenario)?.name ?? failure.scenario;
    const sheet = modal("scenario", make("p", "message", `${t("failed", name)}\n\n${failure.message}`));
    sheet.addEventListener("close", sheet.remove.bind(sheet));
    document.body.append(sheet);
    sheet.showModal();
  }
}

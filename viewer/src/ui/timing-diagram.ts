import { make, makeSvg, setText } from "../dom.ts";
import type { Aspect } from "../engine.ts";
import type { JunctionReport } from "../reports.ts";
import { groupName } from "./group-names.ts";
import { icon } from "./icons.ts";
import { language, named, say, saying, t } from "./language.ts";

type Signal = NonNullable<JunctionReport["signal"]>;
type Group = Signal["groups"][number];

/** Of the diagram's width, the share that lies before now. */
const pastShare = 0.5;

/** A group's aspects as stretches of seconds from `now`, cut to the window. */
export function stretchesOf({ past, coming }: Pick<Group, "past" | "coming">, now: number, from: number, to: number) {
  const changes = [...past, ...coming];
  return changes
    .map(([since, aspect], i): { start: number; end: number; aspect: Aspect } => {
      const next = changes[i + 1];
      return { start: Math.max(since - now, from), end: Math.min((next?.[0] ?? Infinity) - now, to), aspect };
    })
    .filter(({ start, end }) => end > start);
}

// prettier-ignore
const keyOrder: Aspect[] = ["green", "permitted", "advance", "yellow", "flashing", "redYellow", "stopThenGo", "red", "dark"];

/** The aspects that need a key. Those outside the window count too, so that the key holds still as the bands slide. */
export function aspectsOf(groups: Pick<Group, "past" | "coming">[]): Aspect[] {
  const shown = new Set(groups.flatMap(({ past, coming }) => [...past, ...coming].map(([, aspect]) => aspect)));
  return keyOrder.filter((aspect) => shown.has(aspect));
}

/** A band of colour for each signal group, which slides past a line that marks the present. */
export class TimingDiagram {
  private readonly names = make("ul", "groups");
  private readonly bands = makeSvg("svg", { preserveAspectRatio: "none", "aria-hidden": "true" });
  private readonly ends = [make("span"), make("span")] as const;
  private readonly axis = make("div", "axis", this.ends[0], say("timing.now"), this.ends[1]);
  private readonly key = make("ul", "legend");
  readonly root = named(
    make("figure", "timing", this.key, this.names, make("div", "bands", this.bands), this.axis),
    "timing",
  );
  private listed = "";

  show({ groups, cycle }: Signal, now: number): void {
    const width = 20 * Math.ceil(Math.min(Math.max(1.5 * cycle, 60), 240) / 20);
    const [from, to] = [-pastShare * width, (1 - pastShare) * width];
    this.list(groups);
    this.bands.setAttribute("viewBox", `${from} 0 ${width} ${groups.length}`);
    const rows = groups.map((group, row) => {
      const stretches = stretchesOf(group, now, from, to).map(({ start, end, aspect }) =>
        makeSvg("rect", { x: start, width: end - start, y: row + 0.2, height: 0.6, "data-aspect": aspect }),
      );
      return makeSvg("g", {}, ...stretches);
    });
    this.bands.replaceChildren(...rows);
    setText(this.ends[0], t("unit.seconds", `−${-from}`));
    setText(this.ends[1], t("unit.seconds", `+${to}`));
    groups.forEach(({ name, past }, row) => {
      const item = this.names.children[row];
      if (item instanceof HTMLElement) item.title = `${groupName(name)}: ${t(`aspect.${past.at(-1)?.[1] ?? "dark"}`)}`;
    });
  }

  private list(groups: Group[]): void {
    const aspects = aspectsOf(groups);
    const listed = JSON.stringify([language.value, aspects, groups.map(({ name, forWalkers }) => [name, forWalkers])]);
    if (listed === this.listed) return;
    this.listed = listed;
    const item = ({ name, forWalkers }: Group) =>
      make("li", {}, ...(forWalkers ? [icon("walker")] : []), groupName(name));
    this.names.replaceChildren(...groups.map(item));
    const swatch = (aspect: Aspect) => {
      const entry = saying(make("li"), `aspect.${aspect}`);
      entry.dataset.aspect = aspect;
      return entry;
    };
    this.key.replaceChildren(...aspects.map(swatch));
  }
}

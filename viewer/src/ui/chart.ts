import uPlot from "uplot";
import { make, setText } from "../dom.ts";
import { formatClock, formatCount, formatTimeOfDay } from "./format.ts";
import { type Phrase, say, t } from "./language.ts";

const height = 96;
const axis = {
  stroke: "#a3b1c2",
  font: "10px system-ui, sans-serif",
  ticks: { show: false },
  gap: 4,
} satisfies uPlot.Axis;
const timeSteps = [10, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 14400, 43200, 86400];

/** One measure against the time of day. Its heading gives the newest value, or the one under the pointer. */
export class Chart {
  readonly root: HTMLElement;
  private readonly reading = make("output", { ariaLive: "off" });
  private readonly holder = make("div", "plot");
  private readonly unit: Phrase;
  private readonly colour: string;
  private plot?: uPlot;

  constructor(id: string, title: Phrase, unit: Phrase, colour: string) {
    this.unit = unit;
    this.colour = colour;
    this.root = make(
      "figure",
      { id, className: "chart" },
      make("figcaption", {}, say(title), this.reading),
      this.holder,
    );
    this.reading.style.color = colour;
  }

  show(times: number[], values: (number | null)[]): void {
    const width = this.holder.clientWidth;
    if (width === 0) return;
    this.plot ??= new uPlot(this.options(width), [[], []], this.holder);
    if (this.plot.width !== width) this.plot.setSize({ width, height });
    this.plot.setData([times, values]);
    this.read(this.plot);
  }

  private read({ data, cursor }: uPlot): void {
    const values = data[1] ?? [];
    const value = values[cursor.idx ?? values.length - 1];
    const text = typeof value === "number" ? t(this.unit, formatCount(value)) : "–";
    setText(this.reading, values.length > 0 ? text : t("charts.empty"));
  }

  private options(width: number): uPlot.Options {
    const times = (_plot: uPlot, ticks: number[], _axis: number, _space: number, step: number) =>
      ticks.map((tick) => (step < 60 ? formatClock(tick, 0) : formatTimeOfDay(tick)));
    return {
      width,
      height,
      padding: [8, 14, 0, 0],
      legend: { show: false },
      cursor: { y: false, drag: { x: false, y: false } },
      scales: {
        x: { time: false, range: (_plot, first, last) => [first, Math.max(last, first + 60)] },
        y: { range: (_plot, _least, most) => [0, Math.max(1.1 * most, 4)] },
      },
      axes: [
        { ...axis, size: 20, space: 56, incrs: timeSteps, values: times, grid: { show: false } },
        { ...axis, size: 38, space: 22, grid: { stroke: "#ffffff14", width: 1 } },
      ],
      series: [
        {},
        { stroke: this.colour, fill: `${this.colour}26`, width: 1.5, spanGaps: true, points: { show: false } },
      ],
      hooks: { setCursor: [this.read.bind(this)] },
    };
  }
}

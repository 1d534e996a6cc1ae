import { type Child, make, setText } from "../dom.ts";

/** How long a slider that was just moved ignores the engine, whose reports may still carry the old value. */
const settleMs = 500;

export interface Range {
  min: number;
  max: number;
  step: number;
  /** Where the handle stops, if that is short of the ends. */
  stops?: [number, number];
}

/** Sets something in the engine, and shows what the engine reports of it, so that all tabs agree. */
export class Slider {
  readonly root: HTMLElement;
  readonly input: HTMLInputElement;
  private readonly output: HTMLOutputElement;
  private reported = 0;
  private settling?: ReturnType<typeof setTimeout>;

  constructor(id: string, name: Child, range: Range, onMove: (position: number) => void) {
    const { min, max, step, stops: [least, most] = [-Infinity, Infinity] } = range;
    this.input = make("input", { id, type: "range", min: String(min), max: String(max), step: String(step) });
    // The slider itself tells its value to a screen reader.
    this.output = make("output", { id: `${id}-value`, ariaHidden: "true" });
    this.input.disabled = least >= most;
    this.root = make("div", "slider", make("label", { htmlFor: id }, name), this.input, this.output);
    this.input.addEventListener("input", () => {
      clearTimeout(this.settling);
      this.settling = setTimeout(() => {
        this.settling = undefined;
        if (!this.input.matches(":active")) this.place(this.reported);
      }, settleMs);
      const position = Math.min(Math.max(this.input.valueAsNumber, least), most);
      this.place(position);
      onMove(position);
    });
  }

  show(position: number, text: string): void {
    this.reported = position;
    setText(this.output, text);
    if (this.input.ariaValueText !== text) this.input.ariaValueText = text;
    if (this.settling === undefined) this.place(position);
  }

  private place(position: number): void {
    if (position > Number(this.input.max)) this.input.max = String(Math.ceil(position));
    this.input.valueAsNumber = position;
    const { min, max, valueAsNumber, style } = this.input;
    style.setProperty("--filled", `${(100 * (valueAsNumber - Number(min))) / (Number(max) - Number(min) || 1)}%`);
  }
}

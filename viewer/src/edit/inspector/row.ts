import { make } from "../../dom.ts";
import { button } from "../../ui/controls.ts";
import { icon } from "../../ui/icons.ts";
import type { Field } from "../messages.ts";
import { word } from "../words.ts";
import { type Control, controlFor, optionsOf } from "./controls.ts";

/** Fields that agree in this can be shown by the same row. */
export const shapeOf = (field: Field) =>
  JSON.stringify([field.key, field.type, field.label, field.unit, optionsOf(field)]);

/** A field's label, its control, and a button that resets it. */
export class Row {
  readonly root: HTMLElement;
  private readonly control: Control;
  private readonly reset: HTMLButtonElement;
  private readonly set: (value: unknown) => Promise<boolean>;
  private field: Field;
  private unanswered = 0;
  private isBehind = false;

  /** `set` says whether the value was taken. */
  constructor(field: Field, set: (value: unknown) => Promise<boolean>) {
    this.field = field;
    this.set = set;
    this.control = controlFor(field, (value) => void this.offer(value));
    this.reset = button(() => void this.offer(null), icon("reset"));
    const name = `${word("Reset")}: ${word(field.label)}`;
    Object.assign(this.reset, { className: "reset", ariaLabel: name, title: word("Back to the default") });
    const label = make("span", "name", word(field.label));
    this.root = make("div", this.control.isWide ? "field wide" : "field", label, this.control.root, this.reset);
    this.root.dataset.key = field.key;
  }

  show(field: Field): void {
    this.field = field;
    this.reset.disabled = !field.isSet || field.type === "note" || field.key === "id";
    // A sheet that was asked for before the edit would take the user's value away for a moment.
    this.isBehind = this.unanswered > 0;
    if (!this.isBehind) this.control.show(field);
  }

  private async offer(value: unknown): Promise<void> {
    let isTaken = false;
    if (value !== undefined && (value !== null || this.field.isSet)) {
      this.unanswered++;
      isTaken = await this.set(value).finally(() => this.unanswered--);
    }
    if (!isTaken || this.isBehind) this.show(this.field);
  }
}

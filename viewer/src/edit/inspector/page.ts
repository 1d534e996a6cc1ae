import { make } from "../../dom.ts";
import { button } from "../../ui/controls.ts";
import { icon } from "../../ui/icons.ts";
import type { Desk } from "../desk.ts";
import type { Button, Field, Group, Ref, Sheet } from "../messages.ts";
import { word } from "../words.ts";
import { arrange, Kept } from "./kept.ts";
import { Row, shapeOf } from "./row.ts";

/** What the user picks for a button, as the details of its request. Undefined if they give up. */
async function picked(desk: Desk, { label, picks }: Button): Promise<object | undefined> {
  if (!picks) return {};
  const hint = (how: string) => `${word(label)}: ${word(how)}`;
  if (picks === "point") {
    const [at] = (await desk.pickPoints(hint("click the place"), 1)) ?? [];
    return at && { at };
  }
  if (picks === "points") {
    const points = await desk.pickPoints(hint("click the points"));
    return points && { points };
  }
  const to = await desk.pickThing(hint("click it on the site"), picks);
  return to && { to };
}

/** The groups of one thing's sheet. */
export class Page {
  readonly root = make("fieldset");
  /** It changes if the thing is renamed here. */
  ref: Ref;
  private readonly desk: Desk;
  private readonly follow: (ref: Ref) => void;
  private readonly rows = new Kept<Row>();
  private readonly elements = new Kept<HTMLElement>();

  constructor(desk: Desk, ref: Ref, follow: (ref: Ref) => void) {
    this.desk = desk;
    this.ref = ref;
    this.follow = follow;
  }

  show(sheet: Sheet): void {
    const groups = sheet.groups.filter((group) => group.fields.length + group.buttons.length + group.links.length > 0);
    const sections = groups.map((group) => this.section(group));
    arrange(this.root, sections);
    this.rows.endRound();
    this.elements.endRound();
  }

  private section({ title, fields, buttons, links }: Group): HTMLElement {
    const kept = (key: unknown, makeOne: () => HTMLElement) => this.elements.get(JSON.stringify([title, key]), makeOne);
    const actions = kept("actions", () => make("div", "actions"));
    const presses = buttons.map((each) => kept(each, () => button(() => void this.press(each), word(each.label))));
    arrange(actions, presses);
    const section = kept("section", () => make("section", { className: "section", ariaLabel: word(title) || null }));
    arrange(section, [
      ...(title ? [kept("title", () => make("h3", {}, word(title)))] : []),
      ...fields.map((field) => this.row(field)),
      ...links.map((link) => kept(link, () => this.link(link.label, link.ref))),
      ...(buttons.length > 0 ? [actions] : []),
    ]);
    return section;
  }

  private row(field: Field): HTMLElement {
    const row = this.rows.get(shapeOf(field), () => new Row(field, (value) => this.set(field.key, value)));
    row.show(field);
    return row.root;
  }

  private link(label: string, ref: Ref): HTMLElement {
    const made = button(this.follow.bind(undefined, ref), make("span", {}, word(label)), icon("chevron"));
    made.className = "onward";
    return made;
  }

  private async set(key: string, value: unknown): Promise<boolean> {
    const { refusal, select } = await this.desk.send({ op: "set", ref: this.ref, key, value });
    if (select?.kind === this.ref.kind) this.ref = select;
    return !refusal;
  }

  private async press(pressed: Button): Promise<void> {
    const details = await picked(this.desk, pressed);
    if (details) await this.desk.send({ ref: this.ref, ...pressed.request, ...details });
  }
}

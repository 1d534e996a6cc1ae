import type { Actions } from "../actions.ts";
import { make } from "../dom.ts";
import type { Engine, Triple } from "../engine.ts";
import type { Context } from "../ui/part.ts";
import type { Shortcuts } from "../ui/shortcuts.ts";
import { type ViewState, Watched } from "../view-state.ts";
import { colours } from "./canvas/looks.ts";
import type { Desk, Marks } from "./desk.ts";
import type { Answer, Draft, EditLink, Finding, Outline, Pair, Ref, Request, Sheet } from "./messages.ts";
import { keyOf, keysOf, wholeOf } from "./refs.ts";
import { DrawTool } from "./tools/draw.ts";
import { asOne } from "./tools/edits.ts";
import { pickTool } from "./tools/place.ts";
import type { Tool } from "./tools/tool.ts";

const site: Ref = { kind: "site", id: "" };
const nothing: Outline = { handles: [], lines: [] };
const placeRadius = 25;

const keysIn = ({ handles, lines }: Outline) =>
  keysOf([...handles, ...lines].flatMap(({ ref }) => [ref, wholeOf(ref)]));

/** Holds what the parts of the editor share, and speaks to the engine for them. */
export class EditDesk implements Desk {
  readonly engine: Engine;
  readonly state: ViewState;
  readonly actions: Actions;
  readonly shortcuts: Shortcuts;
  readonly refresh: () => void;
  readonly isEditing: Watched<boolean>;
  readonly draft = new Watched<Draft | undefined>(undefined);
  readonly selected = new Watched<Ref[]>([]);
  readonly sheet = new Watched<{ ref: Ref; sheet: Sheet } | undefined>(undefined);
  readonly marks = new Watched<Marks | undefined>(undefined);
  /** Why the last request was refused. */
  readonly refusal = new Watched<Finding | undefined>(undefined);
  /** What the last edit took from other things. */
  readonly aside = new Watched<string | undefined>(undefined);
  /** A panel's question to the user, which stands in for the chosen tool until it is answered. */
  readonly question = new Watched<{ tool: Tool; giveUp(): void } | undefined>(undefined);
  /** How many edits the engine has yet to answer. */
  readonly pending = new Watched(0);
  private readonly link: EditLink;
  private inspections = 0;

  constructor({ engine, state, actions, shortcuts, refresh }: Context, link: EditLink) {
    this.engine = engine;
    this.state = state;
    this.actions = actions;
    this.shortcuts = shortcuts;
    this.refresh = refresh;
    this.isEditing = state.editing;
    this.link = link;
    this.selected.watch(() => void this.inspect());
  }

  get outline(): Outline {
    return this.draft.value?.outline ?? nothing;
  }

  open(): void {
    this.link.open(this.take.bind(this));
  }

  close(): void {
    this.question.value?.giveUp();
    this.link.close();
    this.draft.value = this.refusal.value = undefined;
    this.selected.value = [];
  }

  async send(request: Request): Promise<Answer> {
    const answer = await this.ask(this.link.request(request));
    if (answer.select) this.selected.value = [answer.select];
    return answer;
  }

  /** Changes the selection's things as one step. If there are several, they stay selected. */
  async change(edits: Request[]): Promise<Answer> {
    const request = asOne(edits);
    if (!request) return {};
    return this.selected.value.length > 1 ? this.ask(this.link.request(request)) : this.send(request);
  }

  async upload(accept: string): Promise<string | undefined> {
    const input = make("input", { type: "file", accept });
    await new Promise((resolve) => {
      input.onchange = input.oncancel = resolve;
      input.click();
    });
    const file = input.files?.[0];
    return file && (await this.ask(this.link.upload(file))).file;
  }

  pickPoints(hint: string, count?: number): Promise<Pair[] | undefined> {
    return this.put<Pair[]>((answer) => {
      const finish = ({ points }: { points: Pair[] }) => {
        answer(points);
        return Promise.resolve(true);
      };
      return new DrawTool({ hint, colour: colours.chosen, snapsTo: [], least: count ?? 1, most: count, finish });
    });
  }

  pickThing(hint: string, kind: string): Promise<Ref | undefined> {
    return this.put<Ref>((answer) => pickTool(hint, kind, answer));
  }

  goTo(place: Triple): void {
    this.actions.easel().frame(place, placeRadius);
  }

  private put<Value>(toolFor: (answer: (value: Value) => void) => Tool): Promise<Value | undefined> {
    this.question.value?.giveUp();
    return new Promise((resolve) => {
      const answer = (value?: Value) => {
        this.question.value = undefined;
        resolve(value);
      };
      this.question.value = { tool: toolFor(answer), giveUp: answer };
    });
  }

  private async ask(asked: Promise<Answer>): Promise<Answer> {
    this.refusal.value = this.aside.value = undefined;
    this.pending.value++;
    try {
      const answer = await asked;
      if (answer.refusal) this.refusal.value = answer.refusal;
      if (answer.also) this.aside.value = answer.also;
      return answer;
    } finally {
      this.pending.value--;
    }
  }

  private take(draft: Draft | undefined): void {
    this.draft.value = draft;
    const selected = this.selected.value;
    // The last may have no handle. Whether it is still there shows when it is inspected.
    const keys = draft && selected.length > 1 ? keysIn(draft.outline) : undefined;
    if (keys) this.selected.value = selected.filter((ref) => keys.has(keyOf(ref)));
    else void this.inspect();
  }

  private async inspect(): Promise<void> {
    const [number, selected] = [++this.inspections, this.selected.value];
    if (!this.draft.value) return;
    const ref = selected.at(-1) ?? site;
    const { sheet } = await this.link.request({ op: "inspect", ref });
    if (number !== this.inspections) return;
    if (sheet || selected.length === 0) this.sheet.value = sheet && { ref, sheet };
    else this.selected.value = selected.slice(0, -1);
  }
}

import type { Board } from "../canvas/board.ts";
import { partsOf } from "../canvas/outline-layer.ts";
import { gather } from "../canvas/picking.ts";
import { minus, spanOf, towards } from "../canvas/plane.ts";
import type { EditDesk } from "../edit-desk.ts";
import type { Pair, Ref } from "../messages.ts";
import { distinct, wholeOf } from "../refs.ts";
import { selecting } from "./catalogue.ts";
import { asOne, copies, deletions, moves } from "./edits.ts";

const nudgeMetres = { fine: 0.5, coarse: 5 };
const copyPixels = 40;
const leastFocus = 15;

/** What the keys do to the selection. */
export class Commands {
  private readonly desk: EditDesk;
  private readonly board: Board;
  private copied: Ref[] = [];
  /** Nudges that came while the engine was busy with one. */
  private owed?: Pair;

  constructor(desk: EditDesk, board: Board) {
    this.desk = desk;
    this.board = board;
  }

  /** Backs out of one thing at a time, and says whether there was any. */
  escape(): boolean {
    const { desk, board } = this;
    const wasRefused = desk.refusal.value !== undefined;
    desk.refusal.value = undefined;
    if (board.offerKey("Escape") || wasRefused) return true;
    if (desk.question.value) desk.question.value.giveUp();
    else if (board.entry.value !== selecting) board.entry.value = selecting;
    else if (desk.selected.value.length > 0) desk.selected.value = [];
    else return false;
    return true;
  }

  selectAll(): void {
    this.board.entry.value = selecting;
    this.desk.selected.value = distinct(gather(this.desk.outline, () => true));
  }

  async remove(): Promise<void> {
    const { desk } = this;
    const request = asOne(deletions(desk.selected.value));
    // Whatever the engine selects in its place would go with a second press.
    if (request && !(await desk.send(request)).refusal) desk.selected.value = [];
  }

  /** `quarters` are counter-clockwise from the right of the screen. */
  async nudge(quarters: number, isCoarse: boolean): Promise<void> {
    const angle = this.board.pointer().lens.rightAngle() + (quarters * Math.PI) / 2;
    const isBusy = this.owed !== undefined;
    this.owed = towards(this.owed ?? [0, 0], angle, isCoarse ? nudgeMetres.coarse : nudgeMetres.fine);
    if (isBusy) return;
    while (Math.hypot(...this.owed) > 0.01) {
      const by: Pair = this.owed;
      this.owed = [0, 0];
      await this.desk.change(moves(this.desk.outline, this.desk.selected.value, by));
    }
    this.owed = undefined;
  }

  /** Leaves the key to the browser, and says so, if text is selected. */
  copy(): boolean {
    if (getSelection()?.toString()) return false;
    this.copied = this.desk.selected.value;
    return true;
  }

  /** At the pointer, if that is on the site. */
  async paste(): Promise<void> {
    const [{ at }, span] = [this.board.pointer(), this.span(this.copied.map(wholeOf))];
    await this.duplicate(this.copied, at && span && minus(at, span.centre));
  }

  async duplicate(refs = this.desk.selected.value, by?: Pair): Promise<void> {
    const [{ lens }, span] = [this.board.pointer(), this.span(refs.map(wholeOf))];
    const step = Math.ceil(copyPixels * lens.metresAt(lens.onGround(span?.centre ?? [0, 0])));
    const request = asOne(copies(refs, by ?? [step, -step]));
    if (request) await this.desk.send(request);
  }

  /** With nothing selected, on everything. */
  focus(): void {
    const { outline, selected, actions } = this.desk;
    const span = this.span(selected.value) ?? this.span(gather(outline, () => true));
    if (span)
      actions.easel().frame(this.board.pointer().lens.onGround(span.centre), Math.max(leastFocus, 1.2 * span.radius));
  }

  private span(refs: Ref[]) {
    const { handles, lines } = partsOf(this.desk.outline, refs);
    return spanOf([...handles.map(({ at }) => at), ...lines.flatMap(({ points }) => points)]);
  }
}

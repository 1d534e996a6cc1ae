import type { Easel } from "../../actions.ts";
import { element, make, setShown, setText } from "../../dom.ts";
import { Watched } from "../../view-state.ts";
import type { EditDesk } from "../edit-desk.ts";
import type { Pair } from "../messages.ts";
import { type Entry, selecting } from "../tools/catalogue.ts";
import type { Drag, Feedback, Pointer, Tool } from "../tools/tool.ts";
import { Lens } from "./lens.ts";
import { colours } from "./looks.ts";
import { OutlineLayer, partsOf } from "./outline-layer.ts";
import { placeUnder } from "./picking.ts";
import { apart } from "./plane.ts";

/** Pixels that a click may slide before it is a drag. */
const slide = 5;
const offPage: Pair = [-1e4, -1e4];

/** The picture as a drawing board. It gives the pointer to the tool, and to the camera whatever the tool leaves. */
export class Board {
  readonly entry = new Watched<Entry>(selecting);
  readonly hasGrid = new Watched(false);
  readonly hint = new Watched("");
  readonly label = make("p", { id: "edit-label", hidden: true });
  readonly box = make("div", { id: "edit-box", hidden: true });
  private readonly desk: EditDesk;
  private readonly easel: Easel;
  private readonly canvas = element("picture", HTMLCanvasElement);
  private readonly layer = new OutlineLayer(this.followCamera.bind(this));
  private chosen: Tool;
  private pixel = offPage;
  private held = { isStepped: false, isFree: false };
  private press?: { pixel: Pair; drag?: Drag; hasSlid: boolean };
  /** One that has ended, until the engine has answered. */
  private landing?: Drag;
  private paintedWith?: Lens;

  constructor(desk: EditDesk) {
    this.desk = desk;
    this.easel = desk.actions.easel();
    this.chosen = selecting.make(desk);
    const repaint = this.repaint.bind(this);
    const showChosen = () => {
      this.layer.setChosen(partsOf(desk.outline, desk.selected.value));
    };
    desk.draft.watch(() => {
      this.layer.setOutline(desk.outline);
      showChosen();
    });
    desk.selected.watch(showChosen);
    desk.marks.watch(this.layer.setMarks.bind(this.layer));
    this.entry.watch(this.takeUpTool.bind(this));
    for (const each of [desk.draft, desk.selected, desk.marks, desk.question, desk.refusal, this.hasGrid])
      each.watch(repaint);
  }

  /** Until `signal` ends it. */
  start(signal: AbortSignal): void {
    const options = { signal, capture: true };
    addEventListener("pointerdown", this.pointerDown.bind(this), options);
    addEventListener("pointermove", this.pointerMove.bind(this), options);
    addEventListener("pointerup", this.pointerUp.bind(this), options);
    addEventListener("pointercancel", this.dropDrag.bind(this), options);
    addEventListener("click", this.click.bind(this), options);
    for (const type of ["keydown", "keyup"] as const) addEventListener(type, this.modify.bind(this), options);
    this.easel.hang(this.layer);
    this.repaint();
    signal.addEventListener("abort", () => {
      this.press = undefined;
      this.entry.value = selecting;
      this.canvas.style.cursor = "";
      this.easel.hang(undefined);
    });
  }

  /** Makes the tool afresh, as its options now say. */
  takeUpTool(): void {
    this.desk.question.value?.giveUp();
    this.desk.refusal.value = undefined;
    this.chosen = this.entry.value.make(this.desk);
    this.dropDrag();
  }

  /** Gives Enter, Backspace or Escape to what is under way, and says whether anything was. */
  offerKey(key: string): boolean {
    const isDragging = !!this.press?.drag && this.press.hasSlid;
    if (isDragging && key === "Escape") this.dropDrag();
    const outcome = isDragging || (this.tool.key?.(key) ?? false);
    this.await(typeof outcome === "boolean" ? undefined : outcome);
    return outcome !== false;
  }

  pointer(): Pointer {
    const [{ pixel }, { outline }] = [this, this.desk];
    const lens = this.lens();
    const at = pixel === offPage ? undefined : placeUnder(outline, lens, pixel);
    return { pixel, at, lens, outline, hasGrid: this.hasGrid.value, ...this.held };
  }

  private get tool(): Tool {
    return this.desk.question.value?.tool ?? this.chosen;
  }

  private lens(): Lens {
    return new Lens(this.easel.camera(), [innerWidth, innerHeight], this.easel.heightAt.bind(this.easel));
  }

  private track(event: MouseEvent): void {
    this.pixel = event.target === this.canvas ? [event.clientX, event.clientY] : offPage;
    this.held = { isStepped: event.shiftKey, isFree: event.altKey };
  }

  private pointerDown(event: PointerEvent): void {
    this.track(event);
    this.press = undefined;
    if (event.target !== this.canvas || event.button !== 0 || !event.isPrimary) return;
    // What was typed into a field belongs to the thing that is selected now.
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    this.press = { pixel: this.pixel, drag: this.tool.press?.(this.pointer()), hasSlid: false };
    if (!this.press.drag) return;
    event.stopPropagation();
    this.canvas.setPointerCapture(event.pointerId);
  }

  private pointerMove(event: PointerEvent): void {
    const [{ press }, before] = [this, this.pixel];
    this.track(event);
    if (press) press.hasSlid ||= apart(press.pixel, this.pixel) > slide;
    if (this.pixel !== before) this.advance();
  }

  private pointerUp(): void {
    const { press } = this;
    if (!press?.drag || !press.hasSlid) return;
    const { drag } = press;
    [this.landing, press.drag] = [drag, undefined];
    this.await(
      Promise.resolve(drag.end()).then(() => {
        if (this.landing === drag) this.landing = undefined;
      }),
    );
  }

  private click(event: MouseEvent): void {
    const { press } = this;
    this.press = undefined;
    if (press && !press.hasSlid && event.target === this.canvas)
      this.await(this.tool.click(this.pointer(), Math.max(1, event.detail)));
  }

  private modify(event: KeyboardEvent): void {
    if (event.key !== "Shift" && event.key !== "Alt") return;
    // Alt by itself would open the browser's menu.
    if (event.key === "Alt" && this.pixel !== offPage) event.preventDefault();
    this.held = { isStepped: event.shiftKey, isFree: event.altKey };
    this.advance();
  }

  private dropDrag(): void {
    this.press = undefined;
    this.repaint();
  }

  private advance(): void {
    const pointer = this.pointer();
    if (this.press?.hasSlid) this.press.drag?.move(pointer);
    this.paint(pointer);
    this.easel.redraw();
  }

  private await(work: Promise<unknown> | undefined): void {
    void work?.then(this.repaint.bind(this));
    this.repaint();
  }

  private followCamera(): void {
    if (!this.paintedWith?.equals(this.lens())) this.paint(this.pointer());
  }

  private repaint(): void {
    if (!this.desk.isEditing.value) return;
    this.paint(this.pointer());
    this.easel.redraw();
  }

  private paint(pointer: Pointer): void {
    const { cursor } = this.layer;
    const drag = this.press?.hasSlid ? this.press.drag : undefined;
    const place = this.desk.refusal.value?.place;
    if (place) cursor.dot(place, "ring", { colour: colours.refused, radius: 16 });
    this.landing?.paint(cursor, pointer);
    this.showFeedback((drag ?? this.tool).paint(cursor, pointer));
    cursor.flush();
    this.paintedWith = pointer.lens;
    this.hint.value = this.tool.hint();
  }

  private showFeedback({ label = "", cursor = "", box }: Feedback): void {
    this.canvas.style.cursor = cursor;
    setText(this.label, label);
    setShown(this.label, label !== "");
    this.label.style.translate = `${this.pixel[0] + 16}px ${this.pixel[1] + 16}px`;
    setShown(this.box, !!box);
    if (!box) return;
    const [[x, y], [toX, toY]] = box;
    this.box.style.translate = `${Math.min(x, toX)}px ${Math.min(y, toY)}px`;
    this.box.style.width = `${Math.abs(toX - x)}px`;
    this.box.style.height = `${Math.abs(toY - y)}px`;
  }
}

import { colours, drawLine, lookOf } from "../canvas/looks.ts";
import { partsOf } from "../canvas/outline-layer.ts";
import { handleNear, inBox, lineNear, pick } from "../canvas/picking.ts";
import { tidy } from "../canvas/plane.ts";
import type { Plot } from "../canvas/plot.ts";
import type { EditDesk } from "../edit-desk.ts";
import { distinct, isSame, wholeOf } from "../refs.ts";
import { word } from "../words.ts";
import { drawGrip, type Grip, gripDrag, gripsOf } from "./grips.ts";
import { moveDrag } from "./move.ts";
import type { Drag, Feedback, Pointer, Tool } from "./tool.ts";

/** Selects, moves, turns and scales. A panel's marks come before everything else. */
export class SelectTool implements Tool {
  private readonly desk: EditDesk;

  constructor(desk: EditDesk) {
    this.desk = desk;
  }

  hint(): string {
    return this.desk.selected.value.length > 0
      ? "Drag to move. Double click a line to add a point. Delete removes."
      : "Click something to select it, or Shift-drag a box. Choose a tool to draw.";
  }

  press(pointer: Pointer): Drag | undefined {
    const [{ outline, lens, pixel }, { desk }] = [pointer, this];
    if (this.markUnder(pointer)) return undefined;
    const grip = handleNear(this.grips(pointer), lens, pixel);
    if (grip) return gripDrag(grip, desk.change.bind(desk));
    const hit = pick(outline, lens, pixel);
    if (!hit) return pointer.isStepped ? this.boxDrag(pointer) : undefined;
    const selected = desk.selected.value;
    const isAmong = selected.length > 1 && selected.some((ref) => isSame(ref, hit.ref));
    // A line is wide, and would otherwise be dragged off by one who only means to move the camera.
    if (hit.line && !selected.some((ref) => isSame(ref, hit.ref)))
      return pointer.isStepped ? this.boxDrag(pointer) : undefined;
    const refs = isAmong ? selected : [hit.ref];
    return moveDrag(pointer, hit, refs, (edits) => {
      desk.selected.value = refs;
      return desk.change(edits);
    });
  }

  click(pointer: Pointer, count: number): Promise<unknown> | undefined {
    const [{ outline, lens, pixel }, { selected }] = [pointer, this.desk];
    const mark = this.markUnder(pointer);
    mark?.onPick?.();
    if (mark ?? handleNear(this.grips(pointer), lens, pixel)) return undefined;
    const hit = pick(outline, lens, pixel);
    if (hit?.line && hit.line.role !== "branch" && count === 2 && !pointer.isStepped)
      return this.desk.send({ op: "insert", ref: wholeOf(hit.ref), at: tidy(hit.at) });
    if (!pointer.isStepped) {
      selected.value = hit ? [hit.ref] : [];
    } else if (hit) {
      const others = selected.value.filter((ref) => !isSame(ref, hit.ref));
      selected.value = others.length < selected.value.length ? others : [...others, hit.ref];
    }
    return undefined;
  }

  paint(plot: Plot, pointer: Pointer): Feedback {
    const { outline, lens, pixel } = pointer;
    const grips = this.grips(pointer);
    for (const grip of grips) drawGrip(plot, grip);
    const mark = this.markUnder(pointer);
    if (mark) {
      plot.line(mark.points, { colour: mark.colour, radius: 3.5 });
      return { cursor: "pointer" };
    }
    const grip = handleNear(grips, lens, pixel);
    if (grip) return { cursor: "grab", label: word(grip.op === "turn" ? "Drag to turn" : "Drag to scale") };
    const hit = pick(outline, lens, pixel);
    if (hit?.handle)
      plot.dot(hit.at, "ring", { colour: colours.direction, radius: lookOf(hit.handle.role).radius + 4.5 });
    if (hit?.line) drawLine(plot, hit.line, { colour: colours.direction, radius: 1.6, opacity: 0.6 });
    return hit ? { cursor: hit.handle ? "grab" : "pointer" } : {};
  }

  private markUnder({ lens, pixel }: Pointer) {
    return lineNear(this.desk.marks.value?.lines.filter(({ onPick }) => onPick) ?? [], lens, pixel)?.line;
  }

  private grips({ outline, lens }: Pointer): Grip[] {
    const selected = this.desk.selected.value;
    const [handle] = selected.length === 1 ? partsOf(outline, selected).handles : [];
    return handle ? gripsOf(handle, lens) : [];
  }

  private boxDrag(start: Pointer): Drag {
    const { selected } = this.desk;
    let now = start;
    return {
      move: (pointer) => (now = pointer),
      end() {
        selected.value = distinct(inBox(now.outline, now.lens, start.pixel, now.pixel));
        return undefined;
      },
      paint: () => ({ box: [start.pixel, now.pixel], cursor: "crosshair" }),
    };
  }
}

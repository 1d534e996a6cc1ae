import { Group } from "three";
import type { Layer } from "../../picture/stage.ts";
import type { Marks } from "../desk.ts";
import type { Outline, Ref } from "../messages.ts";
import { keyOf, keysOf, wholeOf } from "../refs.ts";
import { colours, drawArrows, drawHandle, drawLine, lookOf } from "./looks.ts";
import { Plot } from "./plot.ts";

/** What of an outline stands for these things. */
export function partsOf({ handles, lines }: Outline, refs: Ref[]): Outline {
  if (refs.length === 0) return { handles: [], lines: [] };
  const [keys, ids] = [keysOf(refs), new Set(refs.map(({ id }) => id))];
  return {
    handles: handles.filter(({ ref }) => ids.has(ref.id) && keys.has(keyOf(ref))),
    lines: lines.filter(({ ref }) => ids.has(ref.id) && (keys.has(keyOf(ref)) || keys.has(keyOf(wholeOf(ref))))),
  };
}

/** All that the editor draws on the site, in ten draw calls at most. */
export class OutlineLayer extends Group implements Layer {
  /** For what follows the pointer. */
  readonly cursor = new Plot(4);
  private readonly lines = new Plot(0);
  private readonly chosen = new Plot(1);
  private readonly handles = new Plot(2);
  private readonly marks = new Plot(3);
  private readonly beforePicture: () => void;

  constructor(beforePicture: () => void) {
    super();
    this.beforePicture = beforePicture;
    this.add(this.lines, this.chosen, this.handles, this.marks, this.cursor);
  }

  show(): void {
    this.beforePicture();
  }

  setOutline({ handles, lines }: Outline): void {
    for (const line of lines) if (line.role === "width") drawLine(this.lines, line);
    for (const line of lines) if (line.role !== "width") drawLine(this.lines, line);
    for (const { points, arrows } of lines) if (arrows) drawArrows(this.handles, points, colours.direction);
    for (const handle of handles) drawHandle(this.handles, handle);
    this.lines.flush();
    this.handles.flush();
  }

  setChosen({ handles, lines }: Outline): void {
    const { chosen } = this;
    for (const line of lines)
      if (line.role !== "width") drawLine(chosen, line, { colour: colours.chosen, radius: 2.2 });
    for (const handle of handles) {
      drawHandle(chosen, handle, { colour: colours.chosen });
      chosen.dot(handle.at, "ring", { colour: colours.chosen, radius: lookOf(handle.role).radius + 4.5 });
    }
    chosen.flush();
  }

  setMarks(marks: Marks | undefined): void {
    const lines = marks?.lines ?? [];
    for (const { points, colour } of lines) this.marks.line(points, { colour, radius: 2 });
    for (const { points, colour, arrows } of lines) {
      const [before, last] = points.slice(-2);
      if (!arrows || !before || !last) continue;
      const [x, y, z] = last;
      this.marks.arrow(last, [2 * x - before[0], 2 * y - before[1], 2 * z - before[2]], { colour, radius: 8 });
    }
    this.marks.flush();
  }
}

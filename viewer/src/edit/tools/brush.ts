import type { Triple } from "../../engine.ts";
import { colours } from "../canvas/looks.ts";
import { apart, tidy } from "../canvas/plane.ts";
import type { Plot } from "../canvas/plot.ts";
import type { Pair } from "../messages.ts";
import { draped, ringAround } from "./guides.ts";
import type { Pointer, Tool } from "./tool.ts";

export interface Brush {
  hint: string;
  radius(): number;
  strength(): number;
  stroke(points: Pair[]): Promise<unknown>;
}

/** Of the radius, between the points of a stroke. */
const spacing = 0.4;

/** A click is one dab, and a drag one stroke. */
export function brushTool(brush: Brush): Tool {
  const paint = (plot: Plot, { at, lens }: Pointer) => {
    if (!at) return {};
    const [radius, colour] = [brush.radius(), colours.direction];
    plot.line(ringAround(lens, at, radius), { colour, radius: 1.1 });
    plot.line(ringAround(lens, at, radius * brush.strength()), { colour: colours.chosen, radius: 0.7 });
    plot.dot(at, "disc", { colour, radius: 2 });
    return { cursor: "crosshair" };
  };
  return {
    paint,
    hint: () => brush.hint,
    click: ({ at }) => at && brush.stroke([tidy(at)]),
    press({ at: start }) {
      if (!start) return undefined;
      const points: Triple[] = [start];
      let tip = start;
      const whole = () => (tip === points.at(-1) ? points : [...points, tip]);
      return {
        move({ at }) {
          tip = at ?? tip;
          if (apart(points.at(-1) ?? start, tip) >= spacing * brush.radius()) points.push(tip);
        },
        end: () => brush.stroke(whole().map(tidy)),
        paint(plot, pointer) {
          const trail = { colour: colours.direction, radius: 0.5, opacity: 0.4 };
          for (const point of points) plot.line(ringAround(pointer.lens, point, brush.radius()), trail);
          plot.line(draped(pointer.lens, whole()), { colour: colours.chosen, radius: 1.5 });
          return paint(plot, pointer);
        },
      };
    },
  };
}

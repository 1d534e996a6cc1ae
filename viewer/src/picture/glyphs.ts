// The flat shapes that signals show. Each fits a square of side 1 round the origin, with x to the right and y up.

import { type BufferGeometry, CircleGeometry, PlaneGeometry, RingGeometry, Shape, ShapeGeometry, Vector2 } from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import type { Range as Point } from "./shapes.ts";

const polygon = (...points: Point[]) => new ShapeGeometry(new Shape(points.map(([x, y]) => new Vector2(x, y))));
const dot = (x: number, y: number, radius: number) => new CircleGeometry(radius, 10).translate(x, y, 0);

/** A line through some points, with round ends and bends. */
function stroke(width: number, ...points: Point[]): BufferGeometry[] {
  return points.flatMap(([x, y], i) => {
    const [fromX, fromY] = points[i - 1] ?? [x, y];
    const piece = new PlaneGeometry(Math.hypot(x - fromX, y - fromY), width)
      .rotateZ(Math.atan2(y - fromY, x - fromX))
      .translate((x + fromX) / 2, (y + fromY) / 2, 0);
    return [piece, dot(x, y, width / 2)];
  });
}

const arrow = () => polygon([0, 0.48], [-0.44, 0], [-0.14, 0], [-0.14, -0.46], [0.14, -0.46], [0.14, 0], [0.44, 0]);

const turnBack = () =>
  mergeGeometries([
    ...stroke(0.2, [0.3, -0.36], [0.3, 0.16], [0.18, 0.35], [-0.04, 0.35], [-0.17, 0.16], [-0.17, 0]),
    polygon([-0.48, -0.04], [-0.17, -0.46], [0.14, -0.04]),
  ]);

// prettier-ignore
const letters: Record<string, Point[][]> = {
  M: [[[0, 0], [0, 2], [0.5, 1], [1, 2], [1, 0]]],
  O: [[[0.2, 0], [0, 0.3], [0, 1.7], [0.2, 2], [0.8, 2], [1, 1.7], [1, 0.3], [0.8, 0], [0.2, 0]]],
  V: [[[0, 2], [0.5, 0], [1, 2]]],
  E: [[[1, 0], [0, 0], [0, 2], [1, 2]], [[0, 1], [0.8, 1]]],
  U: [[[0, 2], [0, 0.3], [0.2, 0], [0.8, 0], [1, 0.3], [1, 2]]],
  P: [[[0, 0], [0, 2], [0.8, 2], [1, 1.7], [1, 1.1], [0.8, 0.8], [0, 0.8]]],
};

function word(text: string, baseline: number): BufferGeometry[] {
  const [advance, size] = [1.6, 0.15];
  const left = -(advance * (text.length - 1) + 1) / 2;
  return Array.from(text).flatMap((letter, i) =>
    (letters[letter] ?? [])
      .flatMap((line) => stroke(0.36, ...line))
      .map((part) =>
        part
          .translate(left + i * advance, 0, 0)
          .scale(size, size, 1)
          .translate(0, baseline, 0),
      ),
  );
}

/** The seven bars of a digit, clockwise from the top, then the middle one. */
// prettier-ignore
const bars: [Point, Point][] = [
  [[-1, 2], [1, 2]], [[1, 2], [1, 0]], [[1, 0], [1, -2]], [[1, -2], [-1, -2]],
  [[-1, -2], [-1, 0]], [[-1, 0], [-1, 2]], [[-1, 0], [1, 0]],
];
const litBars = ["012345", "12", "01346", "01236", "1256", "02356", "023456", "012", "0123456", "012356"];

export const digitWidth = 0.7;

export function digit(value: number): BufferGeometry {
  const lit = bars.filter((_, i) => litBars[value]?.includes(String(i)));
  return mergeGeometries(lit.flatMap((bar) => stroke(0.85, ...bar)))
    .scale(0.19, 0.2, 1)
    .translate(value === 1 ? -0.1 : 0, 0, 0);
}

export const glyphs = {
  square: () => new PlaneGeometry(),
  round: () => new CircleGeometry(0.44, 20),
  straight: arrow,
  left: () => arrow().rotateZ(Math.PI / 2),
  right: () => arrow().rotateZ(-Math.PI / 2),
  backLeft: turnBack,
  backRight: () => turnBack().scale(-1, 1, 1),
  bicycle: () =>
    mergeGeometries([
      ...[-0.27, 0.27].map((x) => new RingGeometry(0.12, 0.22, 12).translate(x, -0.14, 0)),
      ...stroke(0.09, [0.27, -0.14], [0.12, 0.16], [-0.17, 0.16], [0.02, -0.14], [0.27, -0.14]),
      ...stroke(0.09, [-0.27, -0.14], [-0.14, 0.33], [-0.03, 0.33]),
    ]),
  standing: () =>
    mergeGeometries([
      dot(0, 0.37, 0.11),
      ...stroke(0.26, [0, 0.11], [0, -0.06]),
      ...[-1, 1].flatMap((side) => [
        ...stroke(0.09, [0.1 * side, 0.19], [0.19 * side, 0.15], [0.21 * side, -0.1]),
        ...stroke(0.12, [0.07 * side, -0.1], [0.08 * side, -0.42]),
      ]),
    ]),
  walking: () =>
    mergeGeometries([
      dot(-0.06, 0.37, 0.11),
      ...stroke(0.21, [-0.03, 0.14], [0.01, -0.07]),
      ...stroke(0.1, [-0.31, -0.02], [-0.18, 0.04], [-0.03, 0.2], [0.18, 0.12], [0.25, -0.04]),
      ...stroke(0.13, [-0.22, -0.42], [-0.15, -0.22], [0.01, -0.07], [0.12, -0.27], [0.28, -0.41]),
    ]),
  moveUp: () => mergeGeometries([...word("MOVE", 0.07), ...word("UP", -0.37)]),
} satisfies Record<string, () => BufferGeometry>;

export type Glyph = keyof typeof glyphs;

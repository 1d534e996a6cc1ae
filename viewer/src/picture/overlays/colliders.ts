import { Matrix4, Vector3 } from "three";
import type { Site } from "../../engine.ts";
import { modelIndexOf } from "../../guests.ts";
import type { Moment } from "../../playback.ts";
import { endsOf, findProp, placeCar } from "../../rigid-motion.ts";
import { axesOf, eachMover, type Mover } from "../any-mover.ts";
import type { Sight, Stage } from "../stage.ts";
import { Drawn, type Exhibit, fetchDrawing } from "./exhibits.ts";
import { firstNumbered } from "./inks.ts";
import { circle, Sketch, strokeSize } from "./marks.ts";
import { eachWheel } from "./struts.ts";

/** Metres from the middle of the picture. Beyond, an outline would be a speck. */
const range = 250;
const width = 0.05;
const rectangle = [
  [1, 1],
  [-1, 1],
  [-1, -1],
  [1, -1],
] as const;
const [disc, tyre] = [circle(10), circle(16)];
const [axes, part, from, to] = [new Matrix4(), new Matrix4(), new Vector3(), new Vector3()];

/** The solver's shapes, and the rectangles and discs that traffic keeps clear. */
export class Colliders extends Sketch implements Exhibit {
  private readonly site: Site;
  private readonly fixed: Drawn;
  /** The ends of the edges of each car model, and then of each loose prop. */
  private readonly edges: Vector3[][] = [];

  constructor(stage: Stage) {
    super();
    this.site = stage.site;
    this.fixed = new Drawn(stage, "colliders");
    this.add(this.fixed);
    fetchDrawing(stage, "bodies", ({ strokes }) => {
      for (let i = 0; i < strokes.length; i += strokeSize) {
        const ends = (this.edges[(strokes[i + 3] ?? 0) - firstNumbered] ??= []);
        ends.push(new Vector3().fromArray(strokes, i), new Vector3().fromArray(strokes, i + 4));
      }
    });
  }

  show(moment: Moment, sight: Sight): void {
    const [{ site }, { target }] = [this, sight];
    this.fixed.show(moment, sight);
    const outline = (mover: Mover) => {
      if (mover.kind === "car") {
        this.outlineCar(mover.id, moment);
      } else {
        const ink = mover.car === undefined ? "keptClear" : "rigidBody";
        axesOf(mover, site, moment, axes).scale(from.set(mover.length / 2, mover.width / 2, 1));
        this.loop(mover.kind === "walker" ? disc : rectangle, axes, 2 * width, ink);
      }
    };
    eachMover(site, moment, outline, { x: target.x, y: target.y, radius: range });
    site.props?.forEach((_, prop) => {
      if (!findProp(moment, prop, axes) || from.setFromMatrixPosition(axes).distanceTo(target) > range) return;
      this.outline((site.carModels?.length ?? 0) + prop, axes);
    });
    this.flush();
  }

  private outlineCar(car: number, moment: Moment): void {
    const ends = endsOf(moment, car);
    if (ends) this.outline(modelIndexOf(this.site, ends[0], car) ?? -1, placeCar(ends, moment, axes));
    eachWheel(this.site, moment, car, ({ centre, steer }, { tyreRadius, tyreWidth }, body) => {
      for (const side of [-tyreWidth / 2, tyreWidth / 2]) {
        // prettier-ignore
        part.set(
          tyreRadius, 0, 0, 0,
          0, 0, 1, side,
          0, tyreRadius, 0, 0,
          0, 0, 0, 1,
        );
        part.premultiply(axes.makeRotationZ(steer).setPosition(centre)).premultiply(body);
        this.loop(tyre, part, width, "rigidBody");
      }
    });
  }

  private outline(shape: number, place: Matrix4): void {
    this.edges[shape]?.forEach((end, i) => {
      (i % 2 === 0 ? from : to).copy(end).applyMatrix4(place);
      if (i % 2 === 1) this.line(from, to, width, "rigidBody");
    });
  }
}

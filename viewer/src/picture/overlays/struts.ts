import { MathUtils, Matrix4, Vector3 } from "three";
import type { CarModel, Site } from "../../engine.ts";
import { modelOf } from "../../guests.ts";
import type { Moment } from "../../playback.ts";
import { carsIn, endsOf, placeCar } from "../../rigid-motion.ts";
import type { Sight, Stage } from "../stage.ts";
import type { Exhibit } from "./exhibits.ts";
import { Sketch } from "./marks.ts";

const body = new Matrix4();
const [later, hub, seat, top] = [new Vector3(), new Vector3(), new Vector3(), new Vector3()];
const now = { centre: new Vector3(), steer: 0, travel: 0, strut: 0 };
const coilTurns = 6;

/** Visits a car's wheels as they are at a moment, in the axes `body`. */
export function eachWheel(
  site: Site,
  moment: Moment,
  car: number,
  visit: (wheel: typeof now, model: CarModel, body: Matrix4) => void,
): void {
  const ends = endsOf(moment, car);
  const model = ends && modelOf(site, ends[0], car);
  if (!ends || !model) return;
  placeCar(ends, moment, body);
  ends[0].wheels.forEach((before, i) => {
    const after = ends[1].wheels[i] ?? before;
    now.centre.fromArray(before.centre).lerp(later.fromArray(after.centre), moment.share);
    for (const key of ["steer", "travel", "strut"] as const) {
      now[key] = MathUtils.lerp(before[key], after[key], moment.share);
    }
    visit(now, model, body);
  });
}

/** Over each hub its spring, which shortens by its travel, and over that its strut, at its true length. */
export class Struts extends Sketch implements Exhibit {
  private readonly site: Site;

  constructor({ site }: Stage) {
    super();
    this.site = site;
  }

  /** They are inside the body, so nothing may hide them. */
  override suit(sight: Sight): void {
    super.suit(sight, true);
  }

  show(moment: Moment): void {
    for (const car of carsIn(moment)) {
      eachWheel(this.site, moment, car, ({ centre, travel, strut }, { tyreRadius }, axes) => {
        const spring = Math.max(0, tyreRadius - travel);
        const at = (point: Vector3, ahead: number, up: number) =>
          point.set(centre.x + ahead, centre.y, centre.z + up).applyMatrix4(axes);
        this.line(at(hub, 0, 0), hub, 0.3, "spring");
        seat.copy(hub);
        for (let i = 1; i <= coilTurns; i++) {
          const aside = i === coilTurns ? 0 : 0.25 * tyreRadius * (-1) ** i;
          this.line(seat, at(top, aside, (spring * i) / coilTurns), 0.04, "spring");
          seat.copy(top);
        }
        if (strut === 0) return;
        this.line(seat, at(top, 0, spring + strut), 0.2, "strut");
        this.line(top, top, 0.4, "strut");
      });
    }
    this.flush();
  }
}

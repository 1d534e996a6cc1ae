import type { BufferGeometry, Vector3 } from "three";
import { cycleLength, footAhead, footLift } from "../gait.ts";
import { Passage } from "../movers.ts";
import type { Moment } from "../playback.ts";
import { newWalker } from "../roster.ts";
import { AgentLayer, seated, shadowReach } from "./agent-layer.ts";
import { lookBits } from "./agent-material.ts";
import { type Instances, newCopy } from "./instances.ts";
import { paintsOf, trait } from "./palettes.ts";
import { buildFarPerson, buildPerson, personHeight } from "./person.ts";
import type { Sight, Stage } from "./stage.ts";

/** The pixels that a metre takes up, from which a person is drawn in full, and from which at all. */
const [nearScale, leastScale] = [9, 0.3];
/** The box that a user's model fills, from front to back and from side to side. */
const userSize = [0.32, 0.44] as const;

const walker = newWalker();
const copy = newCopy();

/** Everyone on foot. A copy's `a` is the lift of a foot, and `b` and `c` are how far the left and right are ahead. */
export class Walkers extends AgentLayer {
  private readonly near = this.modelled("person", buildPerson);
  private readonly far = this.modelled("farPerson", buildFarPerson);
  private replacement?: Instances;

  constructor(stage: Stage) {
    super(stage, "walking");
    this.awaitUserModel(
      "pedestrian",
      () => [],
      (list) => (this.replacement = list),
    );
  }

  show(moment: Moment, eye: Vector3, sight?: Sight): void {
    this.begin(eye, sight);
    const passage = new Passage(moment, "walkers");
    const { to, share } = passage;
    const { view, replacement, position: origin } = this;
    const [common, hidden] = [this.commonLook(), seated(this.stage, "walker")];
    const paints = paintsOf.pedestrian;
    copy.length = replacement ? userSize[0] : 1;
    copy.width = replacement ? userSize[1] : 1;
    for (let row = 0; row < to.count; row++) {
      const radius = shadowReach * personHeight + (to.advance[row] ?? 0);
      const scale = view.scaleAt(to.x[row] ?? 0, to.y[row] ?? 0, to.z[row] ?? 0, radius);
      if (scale < leastScale || passage.earlier(row) < 0 || to.serial[row] === hidden) continue;

      const { serial, x, y, z, heading, speed } = passage.placeWalker(row, walker);
      const own = trait(serial, 0);
      const build = trait(serial, 1) / 65536;
      copy.x = x - origin.x;
      copy.y = y - origin.y;
      copy.z = z - origin.z;
      copy.heading = heading;
      copy.height = (0.88 + 0.22 * build) * (replacement ? personHeight : 1);
      copy.speed = speed;
      copy.look = common + lookBits.paint * (paints[own % paints.length] ?? 0) + lookBits.outfit * own;
      if (replacement) {
        copy.a = 0;
        replacement.push(copy);
        continue;
      }

      const cycles = passage.progress(row, share) + 16 * build;
      const cycle = cycleLength(speed);
      copy.a = cycle * footLift(cycles);
      copy.b = cycle * footAhead(cycles);
      copy.c = cycle * footAhead(cycles + 0.5);
      (scale < nearScale ? this.far : this.near).push(copy);
    }
    this.flush();
  }

  private modelled(name: string, build: () => BufferGeometry): Instances {
    return this.list(name, () => [{ geometry: build(), material: this.material, shadow: this.shadow }]);
  }
}

import { type BufferGeometry, MathUtils, Matrix4, type Vector3 } from "three";
import type { Body, Guest, Kind, VehicleType } from "../engine.ts";
import { guestsIn } from "../guest-motion.ts";
import { Passage } from "../movers.ts";
import type { Moment } from "../playback.ts";
import { placeCar } from "../rigid-motion.ts";
import { newBody } from "../roster.ts";
import { AgentLayer, seated, shadowReach } from "./agent-layer.ts";
import { lookBits } from "./agent-material.ts";
import { isBlinking } from "./blinking.ts";
import { buildGlows, type LampPlaces, lampPlacesOf } from "./glows.ts";
import { type Instances, newCopy } from "./instances.ts";
import { buildLamps, buildModel, type Design, designsOf, kindOf } from "./models.ts";
import { paintsOf, trait } from "./palettes.ts";
import { Posed } from "./posed.ts";
import type { Sight, Stage } from "./stage.ts";

/** The pixels that a metre takes up, from which a vehicle is drawn in full, and from which it is more than a speck. */
const [nearScale, farScale] = [4.5, 1.4];
/** As in the engine, in lengths. */
const wheelbase = 0.56;
const mostSteer = 0.6;
/** How far the headlights reach. */
const beamLength = 15;

interface Shape {
  list: Instances;
  lamps: LampPlaces;
}

interface Fleet extends VehicleType {
  near: Shape[];
  far: Shape;
  paints: number[];
  /** Round its centre, with its shadow. */
  radius: number;
}

const body = newBody();
const copy = newCopy();
const [axes, shift] = [new Matrix4(), new Matrix4()];
const bothIndicators = 3;

/** All traffic. A copy's `a` is its slope, `b` the metres that it has rolled, and `c` the angle of its front wheels. */
export class Vehicles extends AgentLayer {
  private readonly shapes = new Map<Design, Shape>();
  private readonly fleets: Fleet[];
  private readonly specks = this.shapeOf("speck").list;
  private readonly glows = this.list("glows", buildGlows);
  readonly rigid = new Posed();
  /** For the wheels of vehicles that have turned rigid, by their numbers as guests. */
  private rolled = { time: 0, metres: new Map<number, number>() };

  constructor(stage: Stage) {
    super(stage, "rolling");
    this.fleets = stage.site.types.map((type) => {
      const { near, far } = designsOf(type);
      const { length, width, height } = type;
      const shapes = { near: near.map((design) => this.shapeOf(design)), far: this.shapeOf(far) };
      const radius = length / 2 + shadowReach * height;
      return { kind: kindOf(type), length, width, height, radius, paints: paintsOf[kindOf(type)], ...shapes };
    });
    this.add(this.rigid);
    for (const kind of new Set(stage.site.types.map(kindOf))) this.awaitReplacement(kind);
  }

  show(moment: Moment, eye: Vector3, sight?: Sight): void {
    this.begin(eye, sight);
    const passage = new Passage(moment, "vehicles");
    const { to } = passage;
    const { view, fleets } = this;
    const [common, hidden] = [this.commonLook(), seated(this.stage, "vehicle")];
    const isDark = (sight?.darkness ?? 0) > 0.05;
    for (let row = 0; row < to.count; row++) {
      const fleet = fleets[to.type[row] ?? 0];
      if (passage.earlier(row) < 0 || !fleet) continue;
      const radius = fleet.radius + (to.advance[row] ?? 0) + (isDark ? beamLength : 0);
      const scale = view.scaleAt(to.x[row] ?? 0, to.y[row] ?? 0, to.z[row] ?? 0, radius);
      if (scale === 0) continue;

      const own = trait(to.serial[row] ?? 0, 0);
      dress(fleet, own, common);
      if (scale < farScale) {
        passage.placeRoughly(row, body);
        this.place(0);
        this.specks.push(copy);
        continue;
      }

      const gone = passage.placeBody(row, fleet.length, body);
      this.place(body.slope);
      copy.b = passage.progress(row, gone);
      copy.c = Math.max(-mostSteer, Math.min(mostSteer, (body.bend ?? 0) * wheelbase * fleet.length));
      copy.look += lampsOf(body, moment.time);
      const shape = shapeAt(fleet, own, scale);
      if (body.serial !== hidden) shape.list.push(copy);
      if (isDark) this.pushGlows(shape.lamps);
    }
    this.showRigid(moment, isDark);
    this.flush();
  }

  /** Those that were rammed or taken over keep their looks, and go where their rigid bodies do. */
  private showRigid(moment: Moment, isDark: boolean): void {
    const earlier = this.rolled;
    this.rolled = { time: moment.time, metres: new Map() };
    for (const [index, ends] of guestsIn(moment)) {
      const fleet = this.fleets[ends[0].type ?? -1];
      if (!fleet) continue;
      const { number } = ends[0];
      readRigid(ends, moment);
      const metres = (earlier.metres.get(number) ?? 0) + body.speed * (moment.time - earlier.time);
      this.rolled.metres.set(number, metres);
      const scale = this.view.scaleAt(body.x, body.y, body.z, fleet.radius + beamLength);
      if (scale === 0) continue;

      const own = trait(body.serial, 0);
      dress(fleet, own, this.commonLook() + lampsOf(body, moment.time));
      this.place(body.slope);
      copy.b = metres;
      copy.c = MathUtils.lerp(steerOf(ends[0]), steerOf(ends[1]), moment.share);
      copy.speed = Math.abs(body.speed);
      const shape = shapeAt(fleet, own, scale);
      const isHidden = index === seated(this.stage, "car") || body.serial === seated(this.stage, "vehicle");
      if (!isHidden) this.rigid.push(shape.list, copy, axes.setPosition(copy.x, copy.y, copy.z));
      // A glow can pitch with a car, but not roll.
      if (isDark && axes.elements[10] > 0.8) this.pushGlows(shape.lamps);
    }
    this.rigid.flush();
  }

  private place(slope: number): void {
    copy.x = body.x - this.position.x;
    copy.y = body.y - this.position.y;
    copy.z = body.z - this.position.z;
    copy.heading = body.heading;
    copy.speed = body.speed;
    copy.a = slope;
  }

  private pushGlows({ head, tail, aside }: LampPlaces): void {
    copy.b = head;
    copy.c = tail;
    copy.speed = aside;
    this.glows.push(copy);
  }

  /** Its lamps are known once it has been built, which is when it is first drawn. */
  private shapeOf(design: Design): Shape {
    const known = this.shapes.get(design);
    if (known) return known;
    const build = () => {
      const geometry = buildModel(design);
      shape.lamps = lampPlacesOf(geometry);
      return [{ geometry, material: this.material, shadow: design === "speck" ? undefined : this.shadow }];
    };
    const shape: Shape = { list: this.list(design, build), lamps: { head: 0.4, tail: 0.4, aside: 0.3 } };
    this.shapes.set(design, shape);
    return shape;
  }

  private awaitReplacement(kind: Kind): void {
    let geometry: BufferGeometry | undefined;
    const lamps = () => (geometry ??= buildLamps());
    this.awaitUserModel(
      kind,
      () => [{ geometry: lamps(), material: this.material }],
      (list) => {
        const shape = { list, lamps: lampPlacesOf(lamps()) };
        for (const fleet of this.fleets) if (fleet.kind === kind) Object.assign(fleet, { near: [shape], far: shape });
      },
    );
  }
}

/** Gives `copy` the size and paint of the vehicle with this trait, and the other bits of its look. */
function dress(fleet: Fleet, own: number, look: number): void {
  copy.length = fleet.length;
  copy.width = fleet.width;
  copy.height = fleet.height;
  copy.look = look + lookBits.paint * (fleet.paints[own % fleet.paints.length] ?? 0) + lookBits.outfit * own;
}

const shapeAt = (fleet: Fleet, own: number, scale: number): Shape =>
  (scale < nearScale ? undefined : fleet.near[(own >> 6) % fleet.near.length]) ?? fleet.far;

/** Into `body` and `axes`. */
function readRigid(ends: [Guest, Guest], moment: Moment): void {
  const [{ serial, number, massHeight, speed, braking, hazard }] = ends;
  const { elements } = placeCar(ends, moment, axes).multiply(shift.makeTranslation(0, 0, -massHeight));
  [body.x, body.y, body.z] = [elements[12], elements[13], elements[14]];
  [body.heading, body.slope] = [Math.atan2(elements[1], elements[0]), elements[2]];
  [body.serial, body.speed, body.braking] = [serial || number, speed, braking];
  body.indicator = hazard ? bothIndicators : 0;
}

const steerOf = ({ wheels: [left, right] }: Guest) => ((left?.steer ?? 0) + (right?.steer ?? 0)) / 2;

/** The bits of a look. */
function lampsOf({ serial, braking, indicator = 0 }: Body, time: number): number {
  const blinks = indicator !== 0 && isBlinking(serial, time);
  return (braking ? lookBits.braking : 0) + (blinks ? indicator * lookBits.left : 0);
}

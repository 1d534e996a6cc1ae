import { MathUtils, Matrix4, Vector3 } from "three";
import type { Site } from "../engine.ts";
import { isGuest } from "../guests.ts";
import type { Moment } from "../playback.ts";
import { endsOf, placeCar } from "../rigid-motion.ts";
import type { ViewState } from "../view-state.ts";
import { axesOf, eachMover, findMover, type Mover } from "./any-mover.ts";
import { Chase, type Heights } from "./chase.ts";
import type { Lens, Orbit } from "./orbit.ts";
import { seatIn } from "./stance.ts";

export type DrivingRig = Pick<Orbit, "land" | "frame" | "carry" | "mount" | "setOff">;

/** Of the ball round the car that the user's own camera starts with. */
const surroundings = 18;
const tallFrom = 2.2;
/** On a phone held upright, the lens widens until it takes in this many degrees from side to side. */
const leastAcross = 46;
const seatLens: Lens = { fov: 60, near: 0.4, distance: 35, leastAcross };
const chaseLens = (haste: number): Lens => ({
  fov: MathUtils.lerp(52, 64, haste),
  near: 0.5,
  distance: 22,
  leastAcross,
  glides: true,
});

/** Of vans, buses and trucks, which would hide a car that they queue behind. */
function roofsAround(site: Site, moment: Moment, own: Mover): Heights {
  const tall: Mover[] = [];
  const note = (mover: Mover) => mover.height > tallFrom && mover.car !== own.car && tall.push(mover);
  eachMover(site, moment, note, { x: own.x, y: own.y, radius: surroundings + own.length });
  const covers = ({ x, y, heading, length, width }: Mover, point: Vector3) => {
    const [dx, dy, cos, sin] = [point.x - x, point.y - y, Math.cos(heading), Math.sin(heading)];
    return Math.abs(dx * cos + dy * sin) < length / 2 && Math.abs(dy * cos - dx * sin) < width / 2;
  };
  // One on a bridge overhead is not in the way.
  const isLevel = ({ z }: Mover) => z < own.z + 3;
  const heightAt = (point: Vector3) =>
    Math.max(...tall.filter((each) => isLevel(each) && covers(each, point)).map(({ z, height }) => z + height));
  return { heightAt };
}

/** The camera of one who drives. `follow` chases the car, `seat` is in it, and the others go along with it. */
export class DrivingCamera {
  private readonly orbit: DrivingRig;
  private readonly state: ViewState;
  private chase?: Chase;
  /** Differs for another car, and for the same one after a reset. */
  private life = "";
  private isMounted = false;

  constructor(orbit: DrivingRig, state: ViewState) {
    this.orbit = orbit;
    this.state = state;
  }

  /** Comes before each picture. */
  aim(site: Site, moment: Moment, car: number): void {
    const { orbit } = this;
    const [ends, mover] = [endsOf(moment, car), findMover(site, moment, { kind: "car", id: car })];
    if (!ends || !mover) return;
    const life = [car, ends[0].resets, isGuest(ends[0]) && ends[0].number].join();
    const before = this.chase?.anchor.clone();
    const camera = this.state.camera.value;
    if (camera === "follow" && (life !== this.life || !this.isMounted)) orbit.setOff();
    if (life !== this.life || !this.chase) this.chase = new Chase();
    this.life = life;
    const { chase } = this;
    const quarry = { ...mover, axes: placeCar(ends, moment, new Matrix4()) };
    chase.follow(quarry, orbit.land, moment.time, roofsAround(site, moment, mover));
    this.isMounted = camera === "follow" || camera === "seat";
    if (camera === "follow") {
      orbit.mount(chase.matrix, chaseLens(chase.haste));
    } else if (camera === "seat") {
      const seat = seatIn(mover, site.drivingSide ?? "right");
      orbit.mount(axesOf(mover, site, moment, new Matrix4()).multiply(seat), seatLens);
    } else {
      orbit.carry(before ? chase.anchor.clone().sub(before) : new Vector3(), 0, 1);
    }
  }

  /** Brings the user's own camera, which stayed where the drive began, to where the car is. */
  stepBack(): void {
    const { chase, isMounted } = this;
    this.isMounted = false;
    if (!chase || !isMounted) return;
    this.orbit.frame(chase.anchor.clone(), surroundings, { bearing: chase.heading + Math.PI + 0.4, elevation: 0.5 });
  }

  end(): void {
    this.stepBack();
    this.chase = undefined;
    this.life = "";
  }
}

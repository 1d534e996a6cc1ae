import { Matrix4, Vector3 } from "three";
import type { Site } from "../engine.ts";
import type { Moment } from "../playback.ts";
import type { Selection, ViewState } from "../view-state.ts";
import { axesOf, findMover, type Mover } from "./any-mover.ts";
import { DrivingCamera, type DrivingRig } from "./driving-camera.ts";
import type { Angles, Orbit } from "./orbit.ts";
import { nearestMover } from "./picking.ts";
import { seatIn, swing } from "./stance.ts";
import { type Subject, subjectOf } from "./subject.ts";

/** Bearings are from the subject's heading. Cars that are on show are seen from ahead, where their steering shows. */
const views = {
  behind: { bearing: Math.PI + 0.12, elevation: 0.25 },
  oneCar: { bearing: -0.9, elevation: 0.26 },
  severalCars: { bearing: -0.45, elevation: 0.26 },
};
/** Seconds of the run. The picture trails the engine, so what a report names may not have been drawn yet. */
const longestUnseen = 3;

type Rig = DrivingRig & Pick<Orbit, "target" | "closeUp" | "lookDown" | "letGo">;

const isAgent = (selection?: Selection): selection is Selection => !!selection && selection.kind !== "junction";

/** Works the camera as the view's state asks, and lets go of agents that have left. */
export class Director {
  private readonly orbit: Rig;
  private readonly state: ViewState;
  private readonly driving: DrivingCamera;
  private followed: Selection[] = [];
  private view: Angles = views.behind;
  /** As it was in the last picture, with the heading that the camera has reached. */
  private last?: Subject & { time: number };
  /** The time of the run until which the selection may be missing. */
  private patience?: number;

  constructor(orbit: Rig, state: ViewState) {
    this.orbit = orbit;
    this.state = state;
    this.driving = new DrivingCamera(orbit, state);
    state.camera.watch((camera) => {
      if (!this.isFollowing()) this.driving.stepBack();
      if (camera !== "seat" && !this.isDriving()) orbit.mount(undefined);
      if (!this.isFollowing()) this.follow([]);
      if (!this.isFollowing()) orbit.letGo();
      orbit.lookDown(camera === "top");
    });
    state.selection.watch((selection) => {
      this.patience = undefined;
      if (isAgent(selection) && this.isFollowing()) this.follow([selection]);
      // Only the selected body is hidden from the seat.
      else if (state.camera.value === "seat") state.camera.value = "follow";
    });
    let wasDriving = false;
    state.driving.watch(() => {
      if (wasDriving === this.isDriving()) return;
      wasDriving = this.isDriving();
      if (wasDriving) this.startDriving();
      else this.endDriving();
    });
  }

  /** Hands the camera back to the user, where it is. */
  stopFollowing(): void {
    if (this.isFollowing()) this.state.camera.value = "orbit";
  }

  /** For a new site, in which the agents of the last one mean nothing. */
  startAfresh(): void {
    if (this.followed.length > 0) {
      this.stopFollowing();
      this.orbit.closeUp();
    }
    this.state.selection.value = undefined;
  }

  /** After an edit of the site. `carry` gives what an agent now is, if it is still there. */
  goOn(carry: (selection: Selection | undefined) => Selection | undefined): void {
    const { last, view } = this;
    const followed = this.followed.flatMap((each) => carry(each) ?? []);
    const isLost = followed.length < this.followed.length;
    this.state.selection.value = carry(this.state.selection.value);
    if (isLost) this.stopFollowing();
    else Object.assign(this, { followed, last, view });
    // The run may have started again, with an earlier time.
    this.patience = undefined;
  }

  followCars(ids: number[]): void {
    const cars = ids.map((id): Selection => ({ kind: "car", id }));
    const { camera, selection } = this.state;
    if (camera.value === "seat") {
      selection.value = cars[0];
    } else {
      camera.value = "follow";
      this.follow(cars, cars.length > 1 ? views.severalCars : views.oneCar);
    }
  }

  focus(site: Site, moment: Moment): void {
    const selection = this.state.selection.value;
    const junction = selection?.kind === "junction" ? site.junctions?.[selection.id] : undefined;
    const mover = selection && findMover(site, moment, selection);
    if (junction) {
      this.stopFollowing();
      this.orbit.frame(new Vector3(...junction.centre), Math.max(18, 1.3 * junction.radius));
    } else if (this.isFollowing()) {
      this.follow(mover ? [selection] : this.followed);
    } else if (mover) {
      this.orbit.frame(new Vector3(mover.x, mover.y, mover.z), 6 + mover.length);
    } else {
      this.orbit.closeUp();
    }
  }

  /** Comes before each picture. */
  aim(site: Site, moment: Moment): void {
    this.dropIfGone(site, moment);
    if (this.state.driving.value !== undefined) {
      this.driving.aim(site, moment, this.state.driving.value);
      return;
    }
    if (!this.isFollowing()) return;
    this.chooseIfNone(site, moment);
    if (this.followed.length === 0) return;
    const movers = this.followed.flatMap((each) => findMover(site, moment, each) ?? []);
    const subject = subjectOf(movers);
    if (subject) this.goWith(subject, moment.time);
    else if (this.last || !isAgent(this.state.selection.value)) this.stopFollowing();
    if (movers[0] && this.state.camera.value === "seat") this.sitIn(movers[0], site, moment);
  }

  private isDriving(): boolean {
    return this.state.driving.value !== undefined;
  }

  /** One who took the wheel from the seat stays in it. */
  private startDriving(): void {
    const { camera, selection } = this.state;
    const wanted = camera.value === "seat" ? "seat" : "follow";
    selection.value = undefined;
    this.follow([]);
    camera.value = wanted;
  }

  private endDriving(): void {
    this.driving.end();
    this.stopFollowing();
    this.orbit.letGo();
  }

  private isFollowing(): boolean {
    return this.state.camera.value === "follow" || this.state.camera.value === "seat";
  }

  private follow(agents: Selection[], view = views.behind): void {
    this.followed = agents;
    this.view = view;
    this.last = undefined;
  }

  private dropIfGone(site: Site, moment: Moment): void {
    const { selection } = this.state;
    if (!isAgent(selection.value)) return;
    this.patience ??= moment.time + longestUnseen;
    if (findMover(site, moment, selection.value)) this.patience = -Infinity;
    else if (moment.time > this.patience) selection.value = undefined;
  }

  /** On an empty site it chooses nothing, and so waits for the first agent. */
  private chooseIfNone(site: Site, moment: Moment): void {
    const { camera, selection } = this.state;
    if (this.followed.length === 0) {
      const agent = isAgent(selection.value) ? selection.value : nearestMover(site, moment, this.orbit.target);
      if (!agent) return;
      selection.value = agent;
      this.follow([agent]);
    }
    if (camera.value === "seat") selection.value = this.followed[0];
  }

  private goWith(subject: Subject, time: number): void {
    const { last, view, orbit } = this;
    if (last) {
      const turn = swing(last.heading, subject.heading, Math.max(0, time - last.time), subject.lag);
      orbit.carry(subject.centre.clone().sub(last.centre), turn, subject.radius / last.radius);
      this.last = { ...subject, heading: last.heading + turn, time };
    } else {
      orbit.frame(subject.centre, subject.radius, { ...view, bearing: subject.heading + view.bearing });
      orbit.carry(new Vector3(), 0, 1);
      this.last = { ...subject, time };
    }
  }

  private sitIn(mover: Mover, site: Site, moment: Moment): void {
    // A walker's eyes do not follow each sidestep.
    const steady = mover.kind === "walker" && this.last ? { ...mover, heading: this.last.heading } : mover;
    this.orbit.mount(axesOf(steady, site, moment, new Matrix4()).multiply(seatIn(mover, site.drivingSide ?? "right")));
  }
}

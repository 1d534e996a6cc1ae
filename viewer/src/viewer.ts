import { Vector3 } from "three";
import type { Actions, Easel } from "./actions.ts";
import { element } from "./dom.ts";
import type { Engine, EngineListener, Frame, Site, Triple } from "./engine.ts";
import { seatOf } from "./guests.ts";
import { areSameBytes, carried, isEditOf } from "./lineage.ts";
import { Panels } from "./panels.ts";
import { Director } from "./picture/director.ts";
import { easelOf } from "./picture/easel.ts";
import { listenForTaps, pick, type Tap } from "./picture/picking.ts";
import { Picture } from "./picture/picture.ts";
import { Playback } from "./playback.ts";
import { screenshotOf } from "./screenshot.ts";
import type { Notices } from "./talk.ts";
import { ViewState } from "./view-state.ts";

/** After an edit, the last picture stays for up to this long while the user's models and sky arrive. */
const longestHoldMs = 150;

const now = () => performance.now() / 1000;

/** Joins an engine to the picture and the panel. It draws only while something changes. */
export class Viewer implements EngineListener, Actions {
  readonly state = new ViewState(new URLSearchParams(location.search));
  readonly picture: Picture;
  readonly engine: Engine;
  private readonly awaited = new Set<Promise<unknown>>();
  private readonly panels: Panels;
  private readonly director: Director;
  private readonly drawsItself: boolean;
  private playback = new Playback();
  private site?: Site;
  private scenery?: ArrayBuffer;
  private drawRequested = false;

  /** Unless it `drawsItself`, it waits for a "draw" event on the window, and then shows the newest frame. */
  constructor(engine: Engine, drawsItself: boolean) {
    const requestDraw = this.requestDraw.bind(this);
    const canvas = element("picture", HTMLCanvasElement);
    this.engine = engine;
    this.drawsItself = drawsItself;
    this.picture = new Picture(canvas, requestDraw);
    this.director = new Director(this.picture.orbit, this.state);
    this.panels = new Panels(engine, this.state, this);
    canvas.addEventListener("webglcontextrestored", requestDraw);
    listenForTaps(canvas, this.select.bind(this));
    this.state.watchAll(requestDraw);
    addEventListener("resize", requestDraw);
    addEventListener("draw", this.draw.bind(this, Infinity));
  }

  async onSite(site: Site, scenery: ArrayBuffer): Promise<void> {
    const { engine, state, site: earlier, scenery: earlierScenery } = this;
    this.playback = new Playback();
    this.site = site;
    this.scenery = scenery;
    this.forgetConnection();
    const stage = { engine, state, site, redraw: this.requestDraw.bind(this), awaiting: this.awaiting.bind(this) };
    if (isEditOf(site, earlier)) {
      // That bake was dropped with its world.
      state.notices.lightmap.value = undefined;
      await this.picture.load({ ...stage, edit: { hasSameScenery: areSameBytes(scenery, earlierScenery) } }, scenery);
      this.panels.visit(site, earlier);
      this.director.goOn((selection) => carried(selection, earlier, site));
      await Promise.race([this.settle(), new Promise((resolve) => setTimeout(resolve, longestHoldMs))]);
      return;
    }
    this.director.startAfresh();
    await this.picture.load(stage, scenery);
    // The panels open on a site's cars, but one who asked for the plan view keeps it.
    const isTop = state.camera.value === "top";
    this.panels.visit(site);
    if (isTop) state.camera.value = "top";
  }

  onFrame(frame: Frame): void {
    // A run that has finished takes no more orders, not even to leave.
    this.state.driving.value = frame.finished ? undefined : seatOf(frame, this.state.driver.value)?.car;
    if (this.site) this.panels.show(this.site, frame);
    this.playback.isHurried = this.state.driving.value !== undefined;
    this.playback.add(frame, now());
    this.state.cameraServed.value = frame.part?.camera;
    this.requestDraw();
  }

  onNotices(notices: Partial<Notices>): void {
    this.state.hear(notices);
  }

  onDriver(driver: number): void {
    this.state.driver.value = driver;
  }

  easel(): Easel {
    return easelOf(this.picture, this.requestDraw.bind(this));
  }

  closeUp(): void {
    this.director.stopFollowing();
    this.picture.orbit.closeUp();
  }

  overview(): void {
    this.director.stopFollowing();
    this.picture.orbit.overview();
  }

  focus(): void {
    const moment = this.playback.momentAt(this.clock());
    if (this.site && moment) this.director.focus(this.site, moment);
    this.requestDraw();
  }

  followCars(cars: number[]): void {
    if (this.state.editing.value) return;
    this.director.followCars(cars);
    this.requestDraw();
  }

  screenshot(): Promise<Blob> {
    this.draw(this.clock());
    return screenshotOf(this.picture.renderer.domElement, this.site?.credit);
  }

  ear(): ReturnType<Actions["ear"]> {
    const { x, y, z } = this.picture.orbit.viewpoint().position;
    const { target } = this.picture.orbit;
    return { x, y, z, heading: Math.atan2(target.y - y, target.x - x) };
  }

  lookedAt(): Triple {
    this.picture.orbit.viewpoint();
    return this.picture.orbit.target.toArray();
  }

  project(point: Triple): ReturnType<Actions["project"]> {
    const { x, y, z } = new Vector3(...point).project(this.picture.orbit.viewpoint());
    return Math.abs(z) > 1 ? undefined : { x: ((1 + x) * innerWidth) / 2, y: ((1 - y) * innerHeight) / 2 };
  }

  /** Puts the camera at `eye`, looking at `target`. */
  look(eye: Triple, target: Triple): void {
    this.state.camera.value = "orbit";
    this.picture.orbit.place(eye, target);
  }

  /** Resolves once nothing that the picture needs is on its way, and says whether anything was. */
  async settle(): Promise<boolean> {
    const waited = this.awaited.size > 0;
    while (this.awaited.size > 0) await Promise.all(this.awaited);
    return waited;
  }

  onTrouble(message: string): void {
    this.forgetConnection();
    this.panels.showTrouble(message);
  }

  private forgetConnection(): void {
    const { driver, driving, notices } = this.state;
    driver.value = driving.value = notices.game.value = notices.feeds.value = undefined;
  }

  /** Seconds on the wall clock. A page that draws only when told to has always caught up. */
  private clock(): number {
    return this.drawsItself ? now() : Infinity;
  }

  private select(tap: Tap): void {
    const { camera, selection } = this.state;
    const moment = this.playback.momentAt(this.clock());
    // A thumb that misses a pedal must not open a card.
    if (!this.site || !moment || this.state.driving.value !== undefined || this.state.editing.value) return;
    const seat = camera.value === "seat" ? selection.value : undefined;
    const picked = pick(this.site, moment, this.picture.orbit.viewpoint(), tap, seat);
    // A stray tap must not throw the user out of the seat.
    if (!seat || (picked && picked.kind !== "junction")) selection.value = picked;
  }

  private awaiting(work: Promise<unknown>): void {
    const done = work.catch(console.warn).then(() => {
      this.awaited.delete(done);
      this.requestDraw();
    });
    this.awaited.add(done);
  }

  private requestDraw(): void {
    if (this.drawRequested || !this.drawsItself) return;
    this.drawRequested = true;
    requestAnimationFrame((milliseconds) => {
      this.drawRequested = false;
      this.draw(milliseconds / 1000);
      if (!this.playback.isStill(milliseconds / 1000)) this.requestDraw();
    });
  }

  private draw(wallTime: number): void {
    const moment = this.playback.momentAt(wallTime);
    if (!moment || !this.site) return;
    this.director.aim(this.site, moment);
    if (this.picture.orbit.advance(wallTime)) this.requestDraw();
    this.picture.draw(moment);
  }
}

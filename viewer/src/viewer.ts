import type { Actions } from "./actions.ts";
import { element } from "./dom.ts";
import type { Engine, EngineListener, Frame, Site, Triple } from "./engine.ts";
import { Panels } from "./panels.ts";
import { Picture } from "./picture/picture.ts";
import { subjectOf } from "./picture/subject.ts";
import { Playback } from "./playback.ts";
import type { Notices } from "./talk.ts";
import { ViewState } from "./view-state.ts";

const now = () => performance.now() / 1000;

/** Joins an engine to the picture and the panel. It draws only while something changes. */
export class Viewer implements EngineListener, Actions {
  readonly state = new ViewState(new URLSearchParams(location.search));
  readonly picture: Picture;
  private readonly engine: Engine;
  private readonly awaited = new Set<Promise<unknown>>();
  private readonly panels: Panels;
  private followed: number[] = [];
  private readonly drawsItself: boolean;
  private playback = new Playback();
  private site?: Site;
  private drawRequested = false;
  /** Whether the camera goes with the chosen cars, or is about to find them. */
  private following: "no" | "afresh" | "yes" = "no";

  /** Unless it `drawsItself`, it waits for a "draw" event on the window, and then shows the newest frame. */
  constructor(engine: Engine, drawsItself: boolean) {
    const requestDraw = this.requestDraw.bind(this);
    const canvas = element("picture", HTMLCanvasElement);
    this.engine = engine;
    this.drawsItself = drawsItself;
    this.picture = new Picture(canvas, requestDraw);
    this.panels = new Panels(engine, this.state, this);
    canvas.addEventListener("webglcontextrestored", requestDraw);
    this.state.watchAll(requestDraw);
    addEventListener("resize", requestDraw);
    addEventListener("draw", this.draw.bind(this, Infinity));
  }

  async onSite(site: Site, scenery: ArrayBuffer): Promise<void> {
    this.playback = new Playback();
    this.site = site;
    const { engine, state } = this;
    const stage = { engine, state, site, redraw: this.requestDraw.bind(this), awaiting: this.awaiting.bind(this) };
    state.selection.value = undefined;
    await this.picture.load(stage, scenery);
    if (this.following !== "no" && !site.cars?.length) this.picture.orbit.closeUp();
    this.following = "no";
    this.panels.visit(site);
  }

  onFrame(frame: Frame): void {
    if (this.site) this.panels.show(this.site, frame);
    this.playback.add(frame, now());
    this.requestDraw();
  }

  onNotices(notices: Partial<Notices>): void {
    this.state.hear(notices);
  }

  closeUp(): void {
    this.picture.orbit.closeUp();
  }

  overview(): void {
    this.following = "no";
    this.picture.orbit.overview();
  }

  focus(): void {
    this.closeUp();
  }

  followCars(cars: number[]): void {
    this.followed = cars;
    this.following = "afresh";
    this.requestDraw();
  }

  screenshot(): Promise<Blob> {
    this.draw(this.drawsItself ? now() : Infinity);
    return new Promise((resolve, reject) => {
      this.picture.renderer.domElement.toBlob((blob) => {
        if (blob) resolve(blob);
        else reject(new Error("The picture is empty."));
      });
    });
  }

  ear(): ReturnType<Actions["ear"]> {
    const { x, y, z } = this.picture.orbit.viewpoint().position;
    const { target } = this.picture.orbit;
    return { x, y, z, heading: Math.atan2(target.y - y, target.x - x) };
  }

  /** Puts the camera at `eye`, looking at `target`. */
  look(eye: Triple, target: Triple): void {
    this.following = "no";
    this.picture.orbit.place(eye, target);
  }

  /** Resolves once nothing that the picture needs is on its way, and says whether anything was. */
  async settle(): Promise<boolean> {
    const waited = this.awaited.size > 0;
    while (this.awaited.size > 0) await Promise.all(this.awaited);
    return waited;
  }

  onTrouble(message: string): void {
    this.panels.showTrouble(message);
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
    const subject = this.following === "no" ? undefined : subjectOf(this.followed, this.site, moment);
    if (subject) {
      this.picture.orbit.follow(subject, this.following === "afresh");
      this.following = "yes";
    }
    this.picture.draw(moment);
  }
}

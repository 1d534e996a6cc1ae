import { CarPanel } from "./car-panel.ts";
import { element, onPress } from "./dom.ts";
import type { Engine, EngineListener, Frame, Site } from "./engine.ts";
import { Panel, showBanner } from "./panel.ts";
import { Picture } from "./picture/picture.ts";
import { subjectOf } from "./picture/subject.ts";
import { Playback } from "./playback.ts";

const now = () => performance.now() / 1000;

/** Joins an engine to the picture and the panel. It draws only while something changes. */
export class Viewer implements EngineListener {
  private readonly picture: Picture;
  private readonly panel: Panel;
  private readonly carPanel: CarPanel;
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
    this.drawsItself = drawsItself;
    this.picture = new Picture(canvas, requestDraw);
    this.panel = new Panel(engine);
    const { orbit } = this.picture;
    const follow = () => {
      this.following = "afresh";
      requestDraw();
    };
    this.carPanel = new CarPanel(engine, follow);
    onPress("close-up", "c", () => {
      if (this.carPanel.chosen.length > 0) follow();
      else orbit.closeUp();
    });
    onPress("overview", "o", () => {
      this.following = "no";
      orbit.overview();
    });
    canvas.addEventListener("webglcontextrestored", requestDraw);
    addEventListener("resize", requestDraw);
    addEventListener("draw", this.draw.bind(this, Infinity));
  }

  async onSite(site: Site, scenery: ArrayBuffer): Promise<void> {
    this.playback = new Playback();
    this.site = site;
    await this.picture.load(site, scenery);
    this.carPanel.visit(site);
    if (this.following !== "no" && !site.cars?.length) this.picture.orbit.closeUp();
    this.following = site.cars?.length ? "afresh" : "no";
  }

  onFrame(frame: Frame): void {
    if (this.site) this.panel.show(this.site, frame);
    this.carPanel.show(frame);
    showBanner(undefined);
    this.playback.add(frame, now());
    this.requestDraw();
  }

  onTrouble(message: string): void {
    showBanner(message);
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
    const subject = this.following === "no" ? undefined : subjectOf(this.carPanel.chosen, this.site, moment);
    if (subject) {
      this.picture.orbit.follow(subject, this.following === "afresh");
      this.following = "yes";
    }
    this.picture.draw(moment);
  }
}

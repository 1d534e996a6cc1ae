import { MathUtils, Matrix4, Vector4 } from "three";
import type { Site } from "../../engine.ts";
import { Passage } from "../../movers.ts";
import type { Moment } from "../../playback.ts";
import { nameOfCar } from "../../ui/car-names.ts";
import { eachCar, findMover } from "../any-mover.ts";
import type { Sight, Stage } from "../stage.ts";
import { Declutter, type Spot } from "./declutter.ts";

const mostLabels = 100;
/** All vehicles are looked at only this often. In between, the labels that are on show just move. */
const surveyGapMs = 250;
const mostNames = 4000;
const longestName = 24;
const [height, padding] = [17, 5];
const font = "600 11px system-ui, sans-serif";
/** Room for "120 km/h" and for a name that has not come yet, so that labels do not jostle as they change. */
const [speedWidth, usualNameWidth] = [50, 50];

/** The canvas of the labels, while they are on. */
export const labelCanvas = () => document.querySelector<HTMLCanvasElement>("canvas#labels");

/** A vehicle's key is its serial. Rigid-body cars count down from -1. */
const ownerOf = (key: number) =>
  key < 0 ? ({ kind: "car", id: -1 - key } as const) : ({ kind: "vehicle", id: key } as const);

type VisitRoof = (key: number, x: number, y: number, z: number) => void;

/** Vehicles are taken to go straight between frames, which is near enough, and quick for ten thousand of them. */
function eachRoof(site: Site, moment: Moment, driven: number | undefined, visit: VisitRoof): void {
  const passage = new Passage(moment, "vehicles");
  const { from, to, share } = passage;
  for (let row = 0; row < to.count; row++) {
    const was = passage.earlier(row);
    if (was < 0) continue;
    const x = MathUtils.lerp(from.x[was] ?? 0, to.x[row] ?? 0, share);
    const y = MathUtils.lerp(from.y[was] ?? 0, to.y[row] ?? 0, share);
    const z = MathUtils.lerp(from.z[was] ?? 0, to.z[row] ?? 0, share);
    visit(to.serial[row] ?? 0, x, y, z + (site.types[to.type[row] ?? 0]?.height ?? 0));
  }
  eachCar(site, moment, (car) => {
    // The dial says as much, and a label would hide the road.
    if (car.car === driven) return;
    visit(car.kind === "car" ? -1 - car.id : car.id, car.x, car.y, car.z + car.height);
  });
}

/** Names and speeds over vehicles, as text on a canvas of their own. */
export class Labels {
  private readonly stage: Stage;
  private readonly declutter = new Declutter();
  private readonly names = new Map<number, { text: string; width: number }>();
  private shown = new Set<number>();
  private context?: CanvasRenderingContext2D;
  private isAsking = false;
  private surveyedAt = -Infinity;

  constructor(stage: Stage) {
    this.stage = stage;
  }

  show(moment: Moment, sight: Sight): void {
    if (!this.stage.state.overlays.labels.value) {
      this.remove();
      return;
    }
    const context = this.clearedContext();
    if (!context) return;
    const { site, state } = this.stage;
    if (moment.to.paused || moment.to.finished || performance.now() - this.surveyedAt > surveyGapMs) {
      this.surveyedAt = performance.now();
      const best = this.choose(sight, (offer) => {
        eachRoof(site, moment, state.driving.value, offer);
      });
      this.shown = new Set(best.map(({ key }) => key));
      this.learnNames(context, moment);
    }
    const owners = new Map([...this.shown].map((key) => [key, findMover(site, moment, ownerOf(key))]));
    const spots = this.choose(sight, (offer) => {
      for (const [key, owner] of owners) if (owner) offer(key, owner.x, owner.y, owner.z + owner.height);
    });
    for (const spot of spots) this.draw(context, spot, owners.get(spot.key)?.speed ?? 0);
  }

  remove(): void {
    this.context?.canvas.remove();
    this.context = undefined;
  }

  private clearedContext(): CanvasRenderingContext2D | undefined {
    if (!this.context) {
      const canvas = Object.assign(document.createElement("canvas"), { id: "labels", ariaHidden: "true" });
      Object.assign(canvas.style, {
        position: "fixed",
        inset: "0",
        width: "100%",
        height: "100%",
        pointerEvents: "none",
      });
      document.getElementById("picture")?.after(canvas);
      this.context = canvas.getContext("2d") ?? undefined;
    }
    const { context } = this;
    if (!context) return undefined;
    const ratio = Math.min(devicePixelRatio, 2);
    const size = { width: Math.floor(ratio * innerWidth), height: Math.floor(ratio * innerHeight) };
    if (context.canvas.width !== size.width || context.canvas.height !== size.height)
      Object.assign(context.canvas, size);
    context.setTransform(ratio, 0, 0, ratio, 0, 0);
    context.clearRect(0, 0, innerWidth, innerHeight);
    return Object.assign(context, { font, textBaseline: "middle" });
  }

  private choose({ camera }: Sight, list: (offer: VisitRoof) => void): Spot[] {
    const { state } = this.stage;
    const toPicture = new Matrix4().multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
    const [point, across, down] = [new Vector4(), innerWidth, innerHeight];
    const { kind, id = 0 } = state.selection.value ?? {};
    const selected = kind === "vehicle" ? id : kind === "car" ? -1 - id : undefined;
    const hidden = state.camera.value === "seat" ? selected : undefined;
    list((key, east, north, up) => {
      const { x, y, z, w } = point.set(east, north, up + 0.3, 1).applyMatrix4(toPicture);
      if (Math.abs(x) > w || Math.abs(y) > w || Math.abs(z) > w || key === hidden) return;
      // The near and central come first. One that is on show keeps its place against those that are little better.
      const rank = (w + Math.abs(x) + Math.abs(y)) * (key === selected ? 0 : this.shown.has(key) ? 0.5 : 1);
      this.declutter.offer(key, ((1 + x / w) * across) / 2, ((1 - y / w) * down) / 2 - height / 2 - 5, rank);
    });
    const widthOf = (key: number) => (this.names.get(key)?.width ?? usualNameWidth) + speedWidth + 3 * padding;
    return this.declutter.choose(mostLabels, height + 2, widthOf);
  }

  private learnNames(context: CanvasRenderingContext2D, { to }: Moment): void {
    const { engine, site, state } = this.stage;
    const learn = (key: number, name: string) => {
      const text = name.length > longestName ? `…${name.slice(1 - longestName)}` : name;
      this.names.set(key, { text, width: context.measureText(text).width });
    };
    if (this.names.size > mostNames) {
      for (const key of this.names.keys()) if (!this.shown.has(key)) this.names.delete(key);
    }
    // A guest's index may have become another's.
    for (const key of this.shown) if (key < 0) learn(key, nameOfCar(site, state, to, ownerOf(key).id));
    const serials = [...this.shown].filter((key) => !this.names.has(key));
    if (serials.length === 0 || this.isAsking) return;
    this.isAsking = true;
    const isFirst = this.names.size === 0;
    const asking = engine.ask("names", { serials }).then((names) => {
      serials.forEach((serial, i) => {
        learn(serial, names?.[i] ?? "");
      });
      this.isAsking = false;
      this.stage.redraw();
    });
    if (isFirst || to.paused || to.finished) this.stage.awaiting(asking);
  }

  private draw(context: CanvasRenderingContext2D, { key, x, y }: Spot, speed: number): void {
    const name = this.names.get(key);
    const pace = `${Math.abs(3.6 * speed).toFixed(0)} km/h`;
    const nameWidth = name?.text ? name.width + padding : 0;
    const width = nameWidth + context.measureText(pace).width + 2 * padding;
    const [left, bottom] = [x - width / 2, y + height / 2];
    context.beginPath();
    context.roundRect(left, y - height / 2, width, height, 5);
    context.moveTo(x + 4, bottom);
    context.lineTo(x, bottom + 5);
    context.lineTo(x - 4, bottom);
    context.fillStyle = "#18222ed9";
    context.fill();
    context.fillStyle = "#ffffff";
    context.fillText(name?.text ?? "", left + padding, y + 0.5);
    context.fillStyle = "#9fdcff";
    context.fillText(pace, left + padding + nameWidth, y + 0.5);
  }
}

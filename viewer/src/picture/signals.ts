import {
  CircleGeometry,
  Color,
  DoubleSide,
  Group,
  MathUtils,
  Matrix4,
  MeshBasicMaterial,
  PlaneGeometry,
  Sphere,
  Vector3,
} from "three";
import type { Aspect } from "../engine.ts";
import type { Moment } from "../playback.ts";
import { Batch } from "./batch.ts";
import { FieldOfView } from "./field-of-view.ts";
import { haloMaterial } from "./glows.ts";
import { digit, digitWidth, type Glyph, glyphs } from "./glyphs.ts";
import { belongsTo, glyphOf, isLit, type Lamp, lampColours, vehicleLamps, walkLamps } from "./lamps.ts";
import type { SignalHead } from "./scenery.ts";
import type { Sight } from "./stage.ts";
import { inLayer } from "./surfaces.ts";

const housingColour = new Color(0x15181c);
const moveUpColour = new Color(lampColours.moveUp);
/** As the eye rises through these heights above a head, a badge appears on its lit lamp, and then grows. */
const risingHeights = [8, 24] as const;
/** A badge grows to this many pixels, but to no more than `largest` times its lamp. */
const badgePixels = 13;
const largest = 1.9;
/** The pixels that a metre takes up, from which lamps are drawn, and from which the bars on the road are. */
const [lampScale, barScale] = [2.2, 1.1];
/** In lamps. */
const rim = 0.15;
const signSize = 1.4;
const haloSize = 5;
/** In metres. A badge comes forward, to clear the housing and the arm that it hangs on. */
const forward = 1.2;
const relief = 0.02;
/** From a head to its bar, at most. */
const barReach = 20;

const zenith = new Vector3(0, 0, 1);

/** A plane to draw on. Places and sizes on it are in lamps, from its origin. */
class Face {
  private readonly matrix = new Matrix4();
  private readonly origin = new Vector3();
  private readonly out = new Vector3();
  private readonly right = new Vector3();
  private readonly up = new Vector3();

  /** It lies `ahead` metres from `origin`, along `out`. */
  set(origin: Vector3, out: Vector3, pitch: number, ahead = 0): this {
    this.out.copy(out);
    this.origin.copy(origin).addScaledVector(out, ahead);
    this.right.crossVectors(zenith, out).setLength(pitch);
    this.up.crossVectors(out, this.right);
    return this;
  }

  /** `z` is in metres. The result lasts until the next call. */
  place(x: number, y: number, z: number, width = 1, height = width): Matrix4 {
    const { origin, right, up, out } = this;
    // prettier-ignore
    return this.matrix.set(
      right.x * width, up.x * height, out.x, origin.x + right.x * x + up.x * y + out.x * z,
      right.y * width, up.y * height, out.y, origin.y + right.y * x + up.y * y + out.y * z,
      0, up.z * height, out.z, origin.z + up.z * y + out.z * z,
      0, 0, 0, 1,
    );
  }
}

function placeHead(head: SignalHead, lamps: Lamp[], barDepth: number) {
  const bar = new Matrix4()
    .makeRotationZ(head.heading)
    .scale(new Vector3(barDepth, head.barWidth - 0.2, 1))
    .setPosition(...head.bar);
  const facing = new Vector3(Math.cos(head.heading), Math.sin(head.heading), 0);
  return { head, lamps, bar, facing, position: new Vector3(...head.position) };
}
type Placed = ReturnType<typeof placeHead>;

/** The heads of each signal, in a sphere, so that those of a junction out of sight are skipped at once. */
function gather(all: Placed[]) {
  return [...Map.groupBy(all, ({ head }) => head.signal).values()].map((heads) => {
    const { center, radius } = new Sphere().setFromPoints(heads.map(({ position }) => position));
    return { heads, center, radius: radius + barReach };
  });
}

const face = new Face();
const [toEye, spot, dimmed] = [new Vector3(), new Vector3(), new Color()];

/**
 * The lamps, signs and countdown of every head, and a bar of the same colour on the road, which shows from any side.
 * Heads keep their true size. From the air, only the lit lamp is repeated, on a badge that faces the eye.
 */
export class Signals extends Group {
  private readonly flat = new MeshBasicMaterial({ side: DoubleSide, fog: false });
  private readonly glyphs = Object.fromEntries(
    Object.entries(glyphs).map(([name, make]) => [name, new Batch(make(), this.flat)]),
  ) as Record<Glyph, Batch>;
  private readonly digits = Array.from({ length: 10 }, (_, value) => new Batch(digit(value), this.flat));
  private readonly badges = new Batch(new CircleGeometry(0.5, 16), this.flat);
  private readonly haloes = new Batch(new PlaneGeometry(), haloMaterial());
  private readonly bars = new Batch(new PlaneGeometry(), new MeshBasicMaterial(inLayer(4)));
  private readonly batches = [...Object.values(this.glyphs), ...this.digits, this.badges, this.haloes, this.bars];
  private readonly view = new FieldOfView();
  private junctions: ReturnType<typeof gather> = [];

  constructor(heads: SignalHead[], walkHeads: SignalHead[] = []) {
    super();
    this.setHeads(heads, walkHeads);
    if (heads.length + walkHeads.length > 0) for (const batch of this.batches) batch.preload();
    for (const [name, batch] of Object.entries(this.glyphs)) batch.name = name;
    for (const [value, batch] of this.digits.entries()) batch.name = String(value);
    this.add(...this.batches);
  }

  setHeads(heads: SignalHead[], walkHeads: SignalHead[]): void {
    this.junctions = gather([
      ...heads.map((head) => placeHead(head, vehicleLamps, 0.45)),
      ...walkHeads.map((head) => placeHead(head, walkLamps, 0.25)),
    ]);
  }

  show(moment: Moment, eye: Vector3, sight?: Sight): void {
    this.view.aim(sight);
    for (const { heads, center, radius } of this.junctions) {
      // Its nearest head looks larger than its middle does.
      if (this.view.scaleAt(center.x, center.y, center.z, radius) < 0.9 * barScale) continue;
      for (const placed of heads) this.showHead(placed, moment, eye, sight);
    }
    for (const batch of this.batches) batch.flush();
  }

  private showHead(placed: Placed, { from, time }: Moment, eye: Vector3, sight?: Sight): void {
    const { head, lamps, position } = placed;
    const scale = this.view.scaleAt(position.x, position.y, position.z, barReach);
    if (scale < barScale) return;
    const aspect = from.aspects[head.signal]?.[head.group] ?? "dark";
    // One with no bar repeats another head, for those who stand at the stop line.
    const repeats = head.barWidth === 0;
    for (const lamp of lamps) {
      if (repeats || !isLit(lamp, aspect, time)) continue;
      this.bars.push(placed.bar, aspect === "advance" ? moveUpColour : lamp.on);
      break;
    }
    if (scale < lampScale) return;

    const risen = repeats ? 0 : MathUtils.smoothstep(eye.z - position.z, ...risingHeights);
    const pitch = head.pitch * MathUtils.lerp(1, MathUtils.clamp(badgePixels / scale / head.pitch, 1, largest), risen);
    toEye.subVectors(eye, position).normalize();
    this.showLamps(placed, aspect, time, risen > 0 ? pitch : 0, sight?.darkness ?? 0);

    const seconds = head.countsDown ? (from.countdowns?.[head.signal]?.[head.group] ?? 0) : 0;
    if (seconds === 0 && aspect !== "advance") return;
    // Boards stand on the head, clear of a badge on its top lamp.
    spot.copy(position).setZ(position.z + (head.pitch * (lamps.length - 1)) / 2);
    face.set(spot, risen > 0 ? toEye : placed.facing, pitch, risen > 0 ? forward : 0);
    if (risen > 0 || toEye.dot(placed.facing) > 0) this.showBoards(placed, aspect, seconds);
  }

  /** `badge` is the size of one, in metres. */
  private showLamps(placed: Placed, aspect: Aspect, time: number, badge: number, darkness: number): void {
    const { head, lamps, position, facing } = placed;
    const frontal = toEye.dot(facing);
    let height = position.z + (head.pitch * (lamps.length + 1)) / 2;
    for (const lamp of lamps) {
      const [batch, lit] = [this.glyphs[glyphOf(lamp, aspect, head)], isLit(lamp, aspect, time)];
      spot.copy(position).setZ((height -= head.pitch));
      const colour = lit ? lamp.on : dimmed.copy(lamp.off).multiplyScalar(1 - 0.75 * darkness);
      if (frontal > 0) batch.push(face.set(spot, facing, head.pitch).place(0, 0, 2 * relief), colour);
      if (!lit) continue;
      if (badge > 0) {
        this.badges.push(face.set(spot, toEye, badge, forward).place(0, 0, 0, 1 + rim), housingColour);
        // Seen from behind, an arrow still points the way that the traffic goes.
        batch.push(face.place(0, 0, 2 * relief, frontal < 0 ? -1 : 1, 1), lamp.on);
      }
      const glow = darkness * (badge > 0 ? 0.6 : Math.min(1, 3 * frontal));
      if (glow <= 0) continue;
      face.set(spot, toEye, Math.max(badge, head.pitch), forward / 2);
      this.haloes.push(face.place(0, 0, 0, haloSize), dimmed.copy(lamp.on).multiplyScalar(glow));
    }
  }

  /** They stand on top of the head: the countdown, and above that the sign. */
  private showBoards({ head, lamps }: Placed, aspect: Aspect, seconds: number): void {
    let top = (1 + rim) / 2;
    const board = (width: number, height: number) => {
      this.glyphs.square.push(face.place(0, top + (height + rim) / 2, 0, width + rim, height + rim), housingColour);
      top += height + rim;
      return top - (height + rim) / 2;
    };
    const colour = lamps.find((lamp) => belongsTo(lamp, aspect))?.on;
    if (seconds > 0 && colour) {
      const figures = Array.from(String(seconds), Number);
      const up = board(Math.max(2, figures.length) * digitWidth, 1 + rim);
      figures.forEach((figure, i) => {
        this.digits[figure]?.push(face.place((i - (figures.length - 1) / 2) * digitWidth, up, 2 * relief), colour);
      });
    }
    if (head.hasSign && aspect === "advance") {
      this.glyphs.moveUp.push(face.place(0, board(signSize, 0.9 * signSize), 2 * relief, signSize), moveUpColour);
    }
  }
}

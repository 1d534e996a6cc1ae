import {
  BoxGeometry,
  Color,
  DoubleSide,
  Group,
  MathUtils,
  Matrix4,
  MeshBasicMaterial,
  PlaneGeometry,
  Vector3,
} from "three";
import type { Aspect } from "../engine.ts";
import type { Moment } from "../playback.ts";
import { Batch } from "./batch.ts";
import { digit, digitWidth, type Glyph, glyphs } from "./glyphs.ts";
import { belongsTo, glyphOf, isLit, type Lamp, lampColours, vehicleLamps, walkLamps } from "./lamps.ts";
import type { SignalHead } from "./scenery.ts";
import { inLayer } from "./surfaces.ts";

const housingColour = new Color(0x15181c);
const moveUpColour = new Color(lampColours.moveUp);
/** As the eye rises through these heights above a head, the head grows to its largest. */
const growingHeights = [8, 40] as const;
const largest = 1.9;
/** From the air, a head is turned so that it is seen no more obliquely than this. */
const mostOblique = MathUtils.degToRad(40);
/** In lamps. */
const rim = 0.15;
const signSize = 1.4;
/** In metres. From the air a head comes forward, to hide the real housing and the arm that it hangs on. */
const forward = 1.2;
const casingDepth = 0.2;
const relief = 0.02;

/** An upright plane to draw on. Places and sizes on it are in lamps, from its origin. */
class Face {
  private readonly matrix = new Matrix4();
  private readonly origin: Vector3;
  private readonly cos: number;
  private readonly sin: number;
  private readonly pitch: number;

  constructor(origin: Vector3, heading: number, pitch: number) {
    this.origin = origin;
    this.cos = Math.cos(heading);
    this.sin = Math.sin(heading);
    this.pitch = pitch;
  }

  /** `out` is in metres. The result lasts until the next call. */
  place(right: number, up: number, out: number, width = 1, height = width): Matrix4 {
    const { origin, cos, sin, pitch } = this;
    // prettier-ignore
    return this.matrix.set(
      -sin * width * pitch, 0, cos, origin.x - sin * right * pitch + cos * out,
      cos * width * pitch, 0, sin, origin.y + cos * right * pitch + sin * out,
      0, height * pitch, 0, origin.z + up * pitch,
      0, 0, 0, 1,
    );
  }
}

function placeHead(head: SignalHead, lamps: Lamp[], barDepth: number) {
  const bar = new Matrix4()
    .makeRotationZ(head.heading)
    .scale(new Vector3(barDepth, head.barWidth - 0.2, 1))
    .setPosition(...head.bar);
  return { head, lamps, bar, position: new Vector3(...head.position) };
}
type Placed = ReturnType<typeof placeHead>;

/**
 * The lamps, signs and countdown of every head, and a bar of the same colour on the road, which shows from any side.
 * So that they can be read from the air, heads are then larger, show on both sides, and turn towards the eye.
 */
export class Signals extends Group {
  private readonly flat = new MeshBasicMaterial({ side: DoubleSide });
  private readonly glyphs = Object.fromEntries(
    Object.entries(glyphs).map(([name, make]) => [name, new Batch(make(), this.flat)]),
  ) as Record<Glyph, Batch>;
  private readonly digits = Array.from({ length: 10 }, (_, value) => new Batch(digit(value), this.flat));
  private readonly casings = new Batch(new BoxGeometry(1, 1, casingDepth).translate(0, 0, -casingDepth / 2), this.flat);
  private readonly bars = new Batch(new PlaneGeometry(), new MeshBasicMaterial(inLayer(4)));
  private readonly batches = [...Object.values(this.glyphs), ...this.digits, this.casings, this.bars];
  private readonly placed: Placed[];

  constructor(heads: SignalHead[], walkHeads: SignalHead[] = []) {
    super();
    this.placed = [
      ...heads.map((head) => placeHead(head, vehicleLamps, 0.45)),
      ...walkHeads.map((head) => placeHead(head, walkLamps, 0.25)),
    ];
    for (const [name, batch] of Object.entries(this.glyphs)) batch.name = name;
    for (const [value, batch] of this.digits.entries()) batch.name = String(value);
    this.add(...this.batches);
  }

  show({ from, time }: Moment, eye = new Vector3()): void {
    for (const placed of this.placed) {
      const { head, position } = placed;
      const aspect = from.aspects[head.signal]?.[head.group] ?? "dark";
      const height = MathUtils.smoothstep(eye.z - position.z, ...growingHeights);
      const room = head.barWidth / ((1 + 2 * rim) * head.pitch);
      const pitch = head.pitch * MathUtils.lerp(1, MathUtils.clamp(room, 1, largest), height);
      const bearing = Math.atan2(eye.y - position.y, eye.x - position.x);
      const oblique = MathUtils.euclideanModulo(bearing - head.heading + Math.PI / 2, Math.PI) - Math.PI / 2;
      const turn = height * (oblique - MathUtils.clamp(oblique, -mostOblique, mostOblique));
      const origin = eye
        .clone()
        .sub(position)
        .setLength(height > 0 ? forward : 0)
        .add(position);
      this.showLamps(placed, aspect, time, new Face(origin, head.heading + turn, pitch), height > 0);

      const seconds = head.countsDown ? (from.countdowns?.[head.signal]?.[head.group] ?? 0) : 0;
      this.showBoards(placed, aspect, seconds, new Face(origin, height > 0 ? bearing : head.heading, pitch));
    }
    for (const batch of this.batches) batch.flush();
  }

  private showLamps({ head, lamps, bar }: Placed, aspect: Aspect, time: number, face: Face, fromAir: boolean): void {
    if (fromAir) this.casings.push(face.place(0, 0, relief, 1 + rim, lamps.length + rim), housingColour);
    lamps.forEach((lamp, i) => {
      const batch = this.glyphs[glyphOf(lamp, aspect, head)];
      const colour = isLit(lamp, aspect, time) ? lamp.on : lamp.off;
      const up = (lamps.length - 1) / 2 - i;
      batch.push(face.place(0, up, 2 * relief), colour);
      if (fromAir) batch.push(face.place(0, up, -casingDepth), colour);
    });
    const lit = lamps.find((lamp) => isLit(lamp, aspect, time));
    if (lit) this.bars.push(bar, aspect === "advance" ? moveUpColour : lit.on);
  }

  /** They stand on top of the head: the countdown, and above that the sign. */
  private showBoards({ head, lamps }: Placed, aspect: Aspect, seconds: number, face: Face): void {
    let top = (lamps.length + rim) / 2;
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

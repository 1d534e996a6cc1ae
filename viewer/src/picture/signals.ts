import { Color, Group, Matrix4, MeshBasicMaterial, PlaneGeometry, SphereGeometry, Vector3 } from "three";
import type { Aspect } from "../engine.ts";
import type { Moment } from "../playback.ts";
import { Batch } from "./batch.ts";
import { inLayer, type SignalHead } from "./scenery.ts";

type Lamp = "red" | "yellow" | "green";

const lamps = [
  { name: "red", height: 0.5, on: new Color(0xff3b30), off: new Color(0x3a2222) },
  { name: "yellow", height: 0, on: new Color(0xffc21a), off: new Color(0x3a3320) },
  { name: "green", height: -0.5, on: new Color(0x2ee86f), off: new Color(0x1f3528) },
] as const;

const litBy: Record<Aspect, Lamp[]> = {
  red: ["red"],
  redYellow: ["red", "yellow"],
  yellow: ["yellow"],
  green: ["green"],
  permitted: ["green"],
  stopThenGo: ["red"],
  flashing: ["yellow"],
  dark: [],
};

function placeHead(head: SignalHead) {
  const turned = () => new Matrix4().makeRotationZ(head.heading);
  const [x, y, z] = head.position;
  return {
    head,
    lenses: lamps.map((lamp) => ({ lamp, matrix: turned().setPosition(x, y, z + lamp.height) })),
    bar: turned()
      .scale(new Vector3(0.45, head.barWidth - 0.2, 1))
      .setPosition(...head.bar),
  };
}

/** The lamps of every head, and a bar of the same colour at its stop line, which shows from any side. */
export class Signals extends Group {
  private readonly lenses = new Batch(new SphereGeometry(0.22, 10, 6), new MeshBasicMaterial());
  private readonly bars = new Batch(new PlaneGeometry(), new MeshBasicMaterial(inLayer(3)));
  private readonly placed: ReturnType<typeof placeHead>[];

  constructor(heads: SignalHead[]) {
    super();
    this.placed = heads.map(placeHead);
    this.add(this.lenses, this.bars);
  }

  show({ from, time }: Moment): void {
    for (const { head, lenses, bar } of this.placed) {
      const aspect = from.aspects[head.signal]?.[head.group] ?? "dark";
      const lit = aspect === "flashing" && time % 1 >= 0.5 ? [] : litBy[aspect];
      for (const { lamp, matrix } of lenses) {
        this.lenses.push(matrix, lit.includes(lamp.name) ? lamp.on : lamp.off);
        if (lamp.name === lit[0]) this.bars.push(bar, lamp.on);
      }
    }
    this.lenses.flush();
    this.bars.flush();
  }
}

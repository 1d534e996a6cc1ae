import { Color, Group, Matrix4, MeshBasicMaterial, MeshLambertMaterial } from "three";
import type { Body, Kind, Pose, VehicleType } from "../engine.ts";
import { forEachVehicle } from "../movers.ts";
import type { Moment } from "../playback.ts";
import { Batch } from "./batch.ts";
import { buildModel } from "./models.ts";

const colours = (...values: number[]) => values.map((value) => new Color(value));
const bright = colours(0xd9483b, 0x2f74c9, 0xf2b632, 0x2fa38a, 0xe9803a, 0x7db8e0);
const plain = colours(0xf4f4f0, 0xf4f4f0, 0xb9c0c8, 0x27405f, 0x8c2f39, 0xdccfb4);
const palettes: Record<Kind, Color[]> = {
  car: [...bright, ...plain],
  van: [...plain.slice(0, 3), ...bright.slice(1, 3)],
  bus: bright.slice(0, 4),
  truck: bright,
  motorcycle: bright,
  bike: bright,
  ebike: bright,
  scooter: bright,
};

const modelOf = (type: VehicleType) => type.model ?? type.kind;

/** All vehicles of one kind. */
class Fleet extends Group {
  private readonly paint: Batch;
  private readonly trim: Batch;
  private readonly brakeLights: Batch;
  private readonly palette: Color[];

  constructor(kind: Kind) {
    super();
    const model = buildModel(kind);
    const glow = { color: 0xff2a1c, polygonOffset: true, polygonOffsetFactor: -1, polygonOffsetUnits: -2 };
    this.paint = new Batch(model.paint, new MeshLambertMaterial(), true);
    this.trim = new Batch(model.trim, new MeshLambertMaterial({ vertexColors: true }), true);
    this.brakeLights = new Batch(model.brakeLights, new MeshBasicMaterial(glow));
    this.palette = palettes[kind];
    this.add(this.paint, this.trim, this.brakeLights);
  }

  push(body: Body, matrix: Matrix4): void {
    const scattered = Math.imul(body.serial + 1, 0x9e3779b1) >>> 16;
    this.paint.push(matrix, this.palette[scattered % this.palette.length]);
    this.trim.push(matrix);
    if (body.braking) this.brakeLights.push(matrix);
  }

  flush(): void {
    for (const batch of [this.paint, this.trim, this.brakeLights]) batch.flush();
  }
}

/** Stretches the unit box over a vehicle. A slope shears it, so that from above it still covers its rectangle. */
export function placeBody(
  { x, y, z, heading, slope }: Pose,
  { length, width, height }: VehicleType,
  matrix: Matrix4,
): Matrix4 {
  const cos = Math.cos(heading);
  const sin = Math.sin(heading);
  // prettier-ignore
  return matrix.set(
    cos * length, -sin * width, 0, x,
    sin * length, cos * width, 0, y,
    slope * length, 0, height, z,
    0, 0, 0, 1,
  );
}

export class Vehicles extends Group {
  private readonly fleets = new Map<Kind, Fleet>();
  private readonly types: VehicleType[];

  constructor(types: VehicleType[]) {
    super();
    this.types = types;
    for (const kind of new Set(types.map(modelOf))) this.fleets.set(kind, new Fleet(kind));
    for (const fleet of this.fleets.values()) this.add(fleet);
  }

  show(moment: Moment): void {
    const matrix = new Matrix4();
    forEachVehicle(moment, this.types, (body) => {
      const type = this.types[body.type];
      if (type) this.fleets.get(modelOf(type))?.push(body, placeBody(body, type, matrix));
    });
    for (const fleet of this.fleets.values()) fleet.flush();
  }
}

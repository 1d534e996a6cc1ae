import {
  BufferGeometry,
  CatmullRomCurve3,
  Color,
  Float32BufferAttribute,
  Group,
  Matrix4,
  TubeGeometry,
  Vector3,
} from "three";
import type { Anchor, Site } from "../engine.ts";
import type { Moment } from "../playback.ts";
import { findCar, findProp } from "../rigid-motion.ts";
import { Batch } from "./batch.ts";
import { litMaterial } from "./materials.ts";
import { stretch } from "./running-gear.ts";

const springRadius = 0.09;

function buildShape(numbers: number[]): BufferGeometry {
  const positions = numbers.filter((_, i) => i % 10 !== 9).map((thousandths) => thousandths / 1000);
  const colours = numbers
    .filter((_, i) => i % 10 === 9)
    .flatMap((hex) => Array<number[]>(3).fill(new Color(hex).toArray()).flat());
  const geometry = new BufferGeometry()
    .setAttribute("position", new Float32BufferAttribute(positions, 3))
    .setAttribute("color", new Float32BufferAttribute(colours, 3));
  geometry.computeVertexNormals();
  return geometry;
}

/** Shaped like a rod. */
function buildCoil(): BufferGeometry {
  const steps = 14 * 8;
  const points = Array.from({ length: steps + 1 }, (_, i) => {
    const radius = i % steps === 0 ? 0 : 1;
    return new Vector3(radius * Math.cos((i * Math.PI) / 4), i / 4, radius * Math.sin((i * Math.PI) / 4));
  });
  return new TubeGeometry(new CatmullRomCurve3(points), steps, 0.25, 5).scale(1, 4 / steps, 1);
}

function pointOf({ car, prop, point }: Anchor, moment: Moment): Vector3 {
  const onCar = car === undefined ? undefined : findCar(moment, car);
  const onProp = prop === undefined ? undefined : findProp(moment, prop);
  return new Vector3(...point).applyMatrix4(onCar ?? onProp ?? new Matrix4());
}

/** Loose props, in one draw call for each shape, and springs. */
export class Props extends Group {
  readonly shapes: Batch[];
  readonly coils = new Batch(buildCoil(), litMaterial({ color: 0xd9dde2, roughness: 0.35, metalness: 0.4 }), true);
  private readonly site: Pick<Site, "props" | "springs">;

  constructor(site: Pick<Site, "propShapes" | "props" | "springs">) {
    super();
    this.site = site;
    const material = litMaterial({ vertexColors: true });
    this.shapes = (site.propShapes ?? []).map((numbers) => new Batch(buildShape(numbers), material, true));
    this.add(this.coils, ...this.shapes);
  }

  show(moment: Moment): void {
    const [matrix, scale] = [new Matrix4(), new Vector3()];
    this.site.props?.forEach(({ shape, size }, index) => {
      if (findProp(moment, index, matrix)) this.shapes[shape]?.push(matrix.scale(scale.fromArray(size)));
    });
    for (const { from, to } of this.site.springs ?? []) {
      this.coils.push(stretch(pointOf(from, moment), pointOf(to, moment), springRadius, matrix));
    }
    for (const batch of [this.coils, ...this.shapes]) batch.flush();
  }
}

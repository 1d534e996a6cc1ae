import { Group, Mesh, MeshBasicMaterial, PlaneGeometry, SRGBColorSpace, Texture } from "three";
import type { Layer, Stage } from "../picture/stage.ts";
import type { Pair } from "./messages.ts";

/** A member of `/site.json`. `heights` are those of a square grid over it, row by row from its top left. */
export interface Plan {
  picture: string;
  middle: Pair;
  heading: number;
  size: Pair;
  opacity: number;
  heights: number[];
}

/** Above the paint on a road, and below its kerbs. */
const lift = 0.06;
const mostTexels = 4096;

async function decode(file: ArrayBuffer): Promise<OffscreenCanvas> {
  const image = await createImageBitmap(new Blob([file]));
  const share = Math.min(1, mostTexels / Math.max(image.width, image.height));
  const canvas = new OffscreenCanvas(Math.ceil(image.width * share), Math.ceil(image.height * share));
  const context = canvas.getContext("2d");
  if (!context) throw new Error("The site plan could not be drawn.");
  context.imageSmoothingQuality = "high";
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  image.close();
  return canvas;
}

/** Every edit makes a new layer, and the picture seldom changes. */
let last: { path: string; canvas: OffscreenCanvas } | undefined;

function sheetOf({ middle, heading, size, opacity, heights }: Plan, canvas: OffscreenCanvas): Mesh {
  const cells = Math.sqrt(heights.length) - 1;
  const geometry = new PlaneGeometry(...size, cells, cells);
  for (const [i, height] of heights.entries()) geometry.getAttribute("position").setZ(i, height);
  const map = Object.assign(new Texture(canvas), { colorSpace: SRGBColorSpace, anisotropy: 8, needsUpdate: true });
  const material = new MeshBasicMaterial({ map, opacity, transparent: true, depthWrite: false, toneMapped: false });
  Object.assign(material, { fog: false, polygonOffset: true, polygonOffsetFactor: -2, polygonOffsetUnits: -8 });
  const sheet = new Mesh(geometry, material);
  sheet.position.set(...middle, lift);
  sheet.rotation.z = heading;
  return sheet;
}

/** The picture to trace over. It is fetched and shown only while the site is edited. */
export class PlanLayer extends Group implements Layer {
  private readonly stage: Stage;
  private isAsked = false;

  constructor(stage: Stage) {
    super();
    this.name = "plan";
    this.stage = stage;
    this.show();
  }

  show(): void {
    const { plan } = this.stage.site as { plan?: Plan };
    this.visible = this.stage.state.editing.value;
    if (!plan || !this.visible || this.isAsked) return;
    this.isAsked = true;
    this.stage.awaiting(this.lay(plan));
  }

  private async lay(plan: Plan): Promise<void> {
    const path = plan.picture;
    if (last?.path !== path) last = { path, canvas: await decode(await this.stage.engine.file(path)) };
    this.add(sheetOf(plan, last.canvas));
  }
}

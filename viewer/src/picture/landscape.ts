import type { Mesh } from "three";
import { Detail } from "./copies.ts";
import type { Scenery } from "./scenery.ts";
import type { Layer, Stage } from "./stage.ts";
import { Water } from "./water/water.ts";

export function landLayers({ state }: Stage, scenery: Scenery): Layer[] {
  const sheet = scenery.model.getObjectByName("water") as Mesh | undefined;
  const water = sheet && scenery.shore ? [new Water(sheet, scenery.shore, scenery, state)] : [];
  return [new Detail(scenery.copies, state), ...water];
}

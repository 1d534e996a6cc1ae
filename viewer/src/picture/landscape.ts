import { Detail } from "./copies.ts";
import type { Scenery } from "./scenery.ts";
import type { Layer, Stage } from "./stage.ts";

export function landLayers(stage: Stage, scenery: Scenery): Layer[] {
  return [new Detail(scenery.copies, stage.state)];
}

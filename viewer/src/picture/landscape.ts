import type { Scenery } from "./scenery.ts";
import type { Layer, Stage } from "./stage.ts";

export const landLayers: (stage: Stage, scenery: Scenery) => Layer[] = () => [];

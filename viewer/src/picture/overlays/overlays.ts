import type { Scenery } from "../scenery.ts";
import type { Layer, Stage } from "../stage.ts";

export const overlayLayers: (stage: Stage, scenery: Scenery) => Layer[] = () => [];

import { Cars } from "./cars.ts";
import { Props } from "./props.ts";
import { Signals } from "./signals.ts";
import { Vehicles } from "./vehicles.ts";
import { Walkers } from "./walkers.ts";
import type { Scenery } from "./scenery.ts";
import type { Layer, Stage } from "./stage.ts";

/** All that a frame moves or switches. */
export function agentLayers(stage: Stage, scenery: Scenery): Layer[] {
  const layers: Layer[] = [new Vehicles(stage), new Walkers(stage), new Signals(scenery.heads, scenery.walkHeads)];
  layers.push(new Cars(stage.site, stage.state));
  if (stage.site.cars) layers.push(new Props(stage.site));
  return layers;
}

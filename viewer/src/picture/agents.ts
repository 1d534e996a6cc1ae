import { Cars } from "./cars.ts";
import { Props } from "./props.ts";
import { Signals } from "./signals.ts";
import { Vehicles } from "./vehicles.ts";
import { Walkers } from "./walkers.ts";
import type { Scenery } from "./scenery.ts";
import type { Layer, Stage } from "./stage.ts";

/** All that a frame moves or switches. */
export function agentLayers({ site }: Stage, scenery: Scenery): Layer[] {
  const layers: Layer[] = [new Vehicles(site.types), new Walkers(), new Signals(scenery.heads, scenery.walkHeads)];
  if (site.cars) layers.push(new Cars(site), new Props(site));
  return layers;
}

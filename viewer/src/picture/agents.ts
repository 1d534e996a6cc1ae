import { Cars } from "./cars.ts";
import { Props } from "./props.ts";
import type { Signals } from "./signals.ts";
import { Vehicles } from "./vehicles.ts";
import { Walkers } from "./walkers.ts";
import type { Layer, Stage } from "./stage.ts";

/** All that a frame moves or switches. */
export function agentLayers(stage: Stage, signals: Signals): Layer[] {
  const layers: Layer[] = [new Vehicles(stage), new Walkers(stage), signals];
  layers.push(new Cars(stage.site, stage.state));
  if (stage.site.cars) layers.push(new Props(stage.site));
  return layers;
}

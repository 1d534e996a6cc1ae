// What takes the place of the scenery on a site that comes in tiles.

import { Group, MathUtils, type Mesh, type MeshStandardMaterial, PlaneGeometry, type Vector3 } from "three";
import type { Moment } from "../../playback.ts";
import { bakedLight } from "../baked-light.ts";
import type { StreetLamps } from "../light/street-lamps.ts";
import { patch } from "../materials.ts";
import type { Scenery } from "../scenery.ts";
import type { Signals } from "../signals.ts";
import type { Layer, Sight, Stage } from "../stage.ts";
import { FarRoads } from "./far-roads.ts";
import { vehicleReach } from "./footprint.ts";
import { Reporter } from "./reporter.ts";
import { Tiles } from "./tiles.ts";

/** Depth is too coarse across a lawn the size of a city, so a smaller one goes along with the camera. */
class Lawn extends Group implements Layer {
  private readonly material: MeshStandardMaterial;

  constructor(lawn: Mesh) {
    super();
    this.material = patch(lawn.material as MeshStandardMaterial, "dimmed", (shader) => {
      shader.fragmentShader = shader.fragmentShader.replace(
        "#include <emissivemap_fragment>",
        "$&\ndiffuseColor.rgb *= diffuse;\n",
      );
    });
    this.position.z = lawn.geometry.getAttribute("position").getZ(0);
    lawn.geometry = new PlaneGeometry(2, 2, 32, 32);
    lawn.rotation.set(0, 0, 0);
    this.add(lawn);
  }

  show(_moment: Moment, eye: Vector3, sight?: Sight): void {
    if (!sight) return;
    // From high up it darkens, or green roads would be lost on it.
    const height = (eye.z - this.position.z) / vehicleReach(sight);
    this.material.color.setScalar(1 - 0.8 * MathUtils.smoothstep(height, 0.5, 1.5));
    // The corners of a wide picture are further away than its middle.
    const reach = 3 * sight.camera.far;
    this.position.set(eye.x, eye.y, this.position.z);
    this.scale.set(reach, reach, 1);
  }
}

/** They come before the layers of `lights`, which they keep supplied. */
export function cityLayers(stage: Stage, scenery: Scenery, lights: { lamps: StreetLamps; signals: Signals }): Layer[] {
  const { tiles: tiling } = stage.site;
  if (!tiling) return [];
  for (const map of [bakedLight.ambient, bakedLight.sun]) map.use(false);
  const roads = new FarRoads(stage, tiling);
  const tiles = new Tiles(stage, tiling, scenery.bounds, (all) => {
    roads.giveWayTo(all.map(({ place }) => place));
    lights.lamps.setLamps(all.flatMap(({ tile }) => tile.lamps));
    lights.signals.setHeads(
      all.flatMap(({ tile }) => tile.heads),
      all.flatMap(({ tile }) => tile.walkHeads),
    );
  });
  return [new Lawn(scenery.model.getObjectByName("grass") as Mesh), tiles, roads, new Reporter(stage, scenery.bounds)];
}

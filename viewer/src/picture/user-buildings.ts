import { Group, InstancedMesh, Matrix4, Vector3 } from "three";
import type { Stage } from "./stage.ts";
import { parseUserModel, type UserAssets } from "./user-models.ts";

/** The buildings that are the user's own models. They come in as their files arrive. */
export function userBuildings(stage: Stage): Group {
  const group = new Group();
  const buildings = (stage.site as UserAssets).buildings ?? [];
  const add = async (path: string) => {
    const places = buildings.filter(({ model }) => model === path);
    for (const { geometry, material } of await parseUserModel(await stage.engine.file(path))) {
      const mesh = new InstancedMesh(geometry, material, places.length);
      places.forEach(({ base, heading, size }, i) => {
        mesh.setMatrixAt(
          i,
          new Matrix4()
            .makeRotationZ(heading)
            .scale(new Vector3(...size))
            .setPosition(...base),
        );
      });
      mesh.castShadow = mesh.receiveShadow = true;
      group.add(mesh);
    }
  };
  for (const path of new Set(buildings.map(({ model }) => model))) stage.awaiting(add(path));
  return group;
}

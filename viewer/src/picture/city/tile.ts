import { Group, InstancedMesh, type Material, Mesh, type Vector3, type Vector3Tuple } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import type { Moment } from "../../playback.ts";
import type { ViewState } from "../../view-state.ts";
import { Detail, gatherCopies } from "../copies.ts";
import type { SignalHead } from "../scenery.ts";
import { restyle } from "../surfaces.ts";

/** The materials that all tiles share, by their looks. */
export type Wardrobe = Map<string, Material>;

const lookOf = ({ material, geometry, userData }: Mesh) =>
  [userData.copies, (material as Material).name, geometry.hasAttribute("color")].join();

/** The streets of one square. */
export class Tile extends Group {
  heads: SignalHead[] = [];
  walkHeads: SignalHead[] = [];
  lamps: Vector3Tuple[] = [];
  private detail?: Detail;

  /** The file is empty if nothing is there. */
  static async from(file: ArrayBuffer, wardrobe: Wardrobe, state: ViewState): Promise<Tile> {
    const tile = new Tile();
    if (file.byteLength === 0) return tile;
    const { scene } = await new GLTFLoader().parseAsync(file, "");
    const { heads, walkHeads, lamps } = scene.userData as Pick<Tile, "heads" | "walkHeads" | "lamps">;
    const meshes = scene.children.filter((part): part is Mesh => part instanceof Mesh);
    const looks = new Map(meshes.map((mesh) => [mesh, lookOf(mesh)]));
    for (const mesh of meshes) if (!(mesh instanceof InstancedMesh)) restyle(mesh);
    const copies = gatherCopies(meshes.filter((mesh): mesh is InstancedMesh => mesh instanceof InstancedMesh));
    for (const [mesh, look] of looks) {
      if (!wardrobe.has(look)) wardrobe.set(look, mesh.material as Material);
      mesh.material = wardrobe.get(look) ?? mesh.material;
    }
    // glTF has y up.
    scene.rotation.x = Math.PI / 2;
    return Object.assign(tile.add(scene), { heads, walkHeads, lamps, detail: new Detail(copies, state) });
  }

  show(moment: Moment, eye: Vector3): void {
    this.detail?.show(moment, eye);
  }

  /** Frees all but its materials. */
  discard(): void {
    this.removeFromParent().traverse((part) => {
      if (part instanceof Mesh) (part as Mesh).geometry.dispose();
      if (part instanceof InstancedMesh) part.dispose();
    });
  }
}

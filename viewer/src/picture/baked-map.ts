import { DataArrayTexture, Vector3, Vector4 } from "three";

export const mostLevels = 4;
const formatVersion = 2;
const headerBytes = 36;

/** One of the engine's light maps, in the form that shaders take. docs/lighting.md describes the file. */
export class BakedMap {
  readonly texture: { value: DataArrayTexture | null } = { value: null };
  /** The south-west corner and the size of each, the finest first. */
  readonly levels = { value: Array.from({ length: mostLevels }, () => new Vector3()) };
  /** The lowest height, the unit of height, the height of the map's plane, and the texels along a side. */
  readonly scale = { value: new Vector4() };
  readonly towards = { value: new Vector3(0, 0, 1) };
  /** How many levels the shaders use: none while it is not in use. */
  readonly used = { value: 0 };
  private count = 0;

  read(file: ArrayBuffer): void {
    const [version, side = 0, count = 0] = new Uint32Array(file, 0, 3);
    if (version !== formatVersion || count > mostLevels) throw new Error("The lightmap is of an unknown kind.");
    const numbers = new Float32Array(file, 12, 6 + 3 * count);
    const texels = new Uint8Array(file, headerBytes + 12 * count, 4 * side * side * count);
    this.clear();
    this.count = count;
    this.scale.value.fromArray(numbers).setW(side);
    this.towards.value.fromArray(numbers, 3);
    this.levels.value.slice(0, count).forEach((level, i) => level.fromArray(numbers, 6 + 3 * i));
    this.texture.value = new DataArrayTexture(texels, side, side, count);
    this.texture.value.needsUpdate = true;
  }

  clear(): void {
    this.texture.value?.dispose();
    this.texture.value = null;
    this.count = this.used.value = 0;
  }

  use(isUsed: boolean): void {
    this.used.value = isUsed ? this.count : 0;
  }

  /** The width of the finest texel at a point, as a multiple of the finest of all. Infinity beyond the map. */
  coarsenessAt({ x, y, z }: Vector3): number {
    const towards = this.towards.value;
    const levels = this.levels.value;
    const along = (z - this.scale.value.z) / towards.z;
    const level = levels.find((each, i) => {
      const east = (x - along * towards.x - each.x) / each.z;
      const north = (y - along * towards.y - each.y) / each.z;
      return i < this.count && Math.max(Math.abs(east - 0.5), Math.abs(north - 0.5)) < 0.47;
    });
    return level && levels[0] ? level.z / levels[0].z : Infinity;
  }
}

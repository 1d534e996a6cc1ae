import { Group, type Material, Mesh, type Object3D, PlaneGeometry, ShaderMaterial } from "three";
import type { DrawMode } from "../../view-state.ts";

const changes = {
  solid: {},
  xray: { transparent: true, opacity: 0.36, depthWrite: false },
  wireframe: { wireframe: true },
};
type Settings = Partial<Material & { wireframe: boolean }>;

/** Land, and the surfaces that lie on it in layers. Through these there would be only sky to see. */
const isGround = (mesh: Mesh, material: Material) =>
  "columns" in mesh.userData || (material.polygonOffset && !("isInstancedMesh" in mesh));

/** Pale lines need something dark behind them. */
function backdrop(): Mesh {
  const material = new ShaderMaterial({
    vertexShader: "void main() { gl_Position = vec4(position.xy, 0.999999, 1.0); }",
    fragmentShader: "void main() { gl_FragColor = vec4(0.06, 0.1, 0.16, 1.0); }",
  });
  return Object.assign(new Mesh(new PlaneGeometry(2, 2), material), { frustumCulled: false, visible: false });
}

/** The X-ray and wireframe modes. It notes what it changes of each material, and puts that back afterwards. */
export class SeeThrough extends Group {
  private readonly originals = new Map<Material, Settings>();
  private readonly backdrop = backdrop();
  private mode: DrawMode = "solid";

  constructor() {
    super();
    this.add(this.backdrop);
  }

  /** Comes before each picture, so that it also finds meshes that are new. */
  apply(mode: DrawMode, parts: Object3D[]): void {
    if (mode !== this.mode) this.undo();
    this.mode = mode;
    this.backdrop.visible = mode === "wireframe";
    if (mode !== "solid") for (const part of parts) this.visit(part);
  }

  undo(): void {
    for (const [material, settings] of this.originals) Object.assign(material, settings, { needsUpdate: true });
    this.originals.clear();
  }

  private visit(part: Object3D): void {
    if (this.mode === "xray" && part.userData.staysSolid) return;
    if (part instanceof Mesh) {
      const mesh = part as Mesh;
      for (const material of [mesh.material].flat()) {
        if (this.mode === "wireframe" || !(material.transparent || isGround(mesh, material))) this.change(material);
      }
    }
    for (const child of part.children) this.visit(child);
  }

  private change(material: Material): void {
    const wanted = changes[this.mode];
    if (!this.originals.has(material)) {
      const keys = Object.keys(wanted) as ("transparent" | "opacity" | "depthWrite" | "wireframe")[];
      this.originals.set(material, Object.fromEntries(keys.map((key) => [key, (material as Settings)[key]])));
      material.needsUpdate = true;
    }
    Object.assign(material, wanted);
  }
}

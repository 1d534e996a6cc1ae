import {
  type Camera,
  DepthTexture,
  type Material,
  type Mesh,
  type Object3D,
  type Scene,
  SRGBColorSpace,
  type Vector2,
  type WebGLRenderer,
  WebGLRenderTarget,
} from "three";

/** The lower it is, the sooner a mesh gets one of a pass's draw calls. With none it is left out. */
export type Rank = (mesh: Mesh) => number | undefined;

/** Draws a few of the scene's meshes into a texture, in sRGB. */
export class Pass {
  readonly target: WebGLRenderTarget;
  private readonly mostCalls: number;
  private readonly rank: Rank;
  private readonly ranked: Mesh[] = [];
  private readonly hidden: Object3D[] = [];

  constructor(mostCalls: number, rank: Rank) {
    this.mostCalls = mostCalls;
    this.rank = rank;
    this.target = new WebGLRenderTarget(1, 1, {
      colorSpace: SRGBColorSpace,
      internalFormat: "RGBA8",
      depthTexture: new DepthTexture(1, 1),
    });
    // three.js treats such a target as it does the canvas. Any other would need a second build of every shader.
    Object.assign(this.target, { isXRRenderTarget: true });
  }

  /** `ground` is hidden at other times. */
  draw(renderer: WebGLRenderer, scene: Scene, camera: Camera, size: Vector2, ground: Mesh): void {
    const { ranked, hidden, rank, target } = this;
    scene.traverseVisible((part) => {
      if (!("material" in part)) return;
      if (rank(part as Mesh) !== undefined && (part.material as Material).visible) ranked.push(part as Mesh);
      else hidden.push(part);
    });
    hidden.push(...ranked.sort((a, b) => (rank(a) ?? 0) - (rank(b) ?? 0)).slice(this.mostCalls - 1));
    for (const part of hidden) part.visible = false;
    ground.visible = true;
    target.setSize(size.x, size.y);
    renderer.setRenderTarget(target);
    renderer.render(scene, camera);
    renderer.setRenderTarget(null);
    ground.visible = false;
    for (const part of hidden) part.visible = true;
    hidden.length = ranked.length = 0;
  }
}

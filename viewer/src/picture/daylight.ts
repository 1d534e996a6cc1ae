import { Color, DirectionalLight, Fog, Group, HemisphereLight, type Scene, Vector3 } from "three";

const sky = new Color(0xcfe4f2);
const highSun = new Vector3(-0.55, -0.4, 0.85).normalize();
const lowSun = new Vector3(-0.55, -0.4, 0.52).normalize();
const shadowTexels = 4096;

/** Sky, haze and sun. The sun's shadows cover what the camera looks at. */
export class Daylight extends Group {
  private readonly sun = new DirectionalLight(0xfff3df, 2.1);
  private readonly skylight = new HemisphereLight(0xe4efff, 0xa9a895, 1.6);
  private readonly haze = new Fog(sky);
  private towardsSun = highSun;

  constructor(scene: Scene) {
    super();
    scene.background = sky;
    scene.fog = this.haze;
    this.skylight.position.set(0, 0, 1);
    this.sun.castShadow = true;
    this.sun.shadow.mapSize.setScalar(shadowTexels);
    this.sun.shadow.radius = 2;
    this.add(this.skylight, this.sun, this.sun.target);
  }

  /** A lower, stronger sun brings out slopes. */
  suit(hilly: boolean): void {
    this.towardsSun = hilly ? lowSun : highSun;
    this.sun.intensity = hilly ? 3 : 2.1;
    this.skylight.intensity = hilly ? 1.35 : 1.6;
  }

  /** `distance` is the camera's from `target`, and nothing shows beyond `horizon`. */
  follow(target: Vector3, distance: number, horizon: number): void {
    this.haze.near = horizon / 4;
    this.haze.far = horizon;

    // The map grows in jumps and moves by whole texels, so that the edges of shadows do not crawl.
    const reach = 2 ** (Math.ceil(2 * Math.log2(Math.max(64, 1.3 * distance))) / 2);
    const texel = (2 * reach) / shadowTexels;
    const { shadow } = this.sun;
    const turn = shadow.camera.quaternion;
    const centre = target.clone().applyQuaternion(turn.clone().invert()).divideScalar(texel).round();
    this.sun.target.position.copy(centre.multiplyScalar(texel).applyQuaternion(turn));
    this.sun.position.copy(this.sun.target.position).addScaledVector(this.towardsSun, 2 * reach);
    Object.assign(shadow.camera, { left: -reach, right: reach, top: reach, bottom: -reach, near: 0, far: 4 * reach });
    shadow.camera.updateProjectionMatrix();
    shadow.normalBias = 2 * texel;
  }
}

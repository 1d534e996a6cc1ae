import { MathUtils, MOUSE, PerspectiveCamera, TOUCH, Vector3 } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { eyeOf, northUp, type Stance, stanceOf } from "./stance.ts";

const up = new Vector3(0, 0, 1);
const roamingRoom = 500;

/** The stance that the user has chosen, by dragging, pinching and the wheel. */
export class Gestures {
  readonly camera = new PerspectiveCamera(38);
  private readonly controls: OrbitControls;
  private lowest = -Infinity;
  private siteRadius = Infinity;
  private room = 0;

  constructor(canvas: HTMLCanvasElement, onMove: () => void) {
    this.camera.up.copy(up);
    this.controls = new OrbitControls(this.camera, canvas);
    Object.assign(this.controls, { screenSpacePanning: false, zoomToCursor: true, zoomSpeed: 2, minDistance: 4 });
    this.lookDown(false);
    this.controls.addEventListener("change", () => {
      this.stayAboveGround();
      onMove();
    });
  }

  get stance(): Stance {
    return { ...stanceOf(this.camera.position, this.controls.target), ...(!this.controls.enableRotate && northUp) };
  }

  set stance(stance: Stance) {
    this.controls.cursor.copy(stance.target);
    this.controls.target.copy(stance.target);
    this.camera.position.copy(eyeOf(stance));
    this.controls.update();
  }

  /** While it is carried, a zoom keeps its subject in the middle. */
  get isCarried(): boolean {
    return !this.controls.zoomToCursor;
  }

  set isCarried(isCarried: boolean) {
    this.controls.zoomToCursor = !isCarried;
  }

  listen(enabled: boolean): void {
    this.controls.enabled = enabled;
  }

  /** Keeps the camera near a site, and no lower than `lowest`. */
  confine(siteRadius: number, lowest: number): void {
    this.siteRadius = siteRadius;
    this.controls.maxDistance = 8 * (siteRadius + this.room);
    this.controls.maxTargetRadius = 2 * (siteRadius + this.room);
    this.lowest = lowest;
  }

  /** Lets the camera go well beyond the site, and has the middle button do what the left one does. */
  roam(isRoaming: boolean): void {
    this.room = isRoaming ? roamingRoom : 0;
    this.confine(this.siteRadius, this.lowest);
    this.lookDown(!this.controls.enableRotate);
  }

  /** From straight above, a drag pans. */
  lookDown(isTop: boolean): void {
    const { controls } = this;
    controls.enableRotate = !isTop;
    controls.maxPolarAngle = isTop ? 0 : MathUtils.degToRad(86);
    [controls.minAzimuthAngle, controls.maxAzimuthAngle] = isTop ? [0, 0] : [-Infinity, Infinity];
    controls.mouseButtons.LEFT = isTop ? MOUSE.PAN : MOUSE.ROTATE;
    controls.mouseButtons.MIDDLE = this.room > 0 ? controls.mouseButtons.LEFT : MOUSE.DOLLY;
    controls.touches.ONE = isTop ? TOUCH.PAN : TOUCH.ROTATE;
  }

  carry(shift: Vector3, turn: number, growth: number): void {
    const { target, cursor } = this.controls;
    const offset = this.camera.position.clone().sub(target).applyAxisAngle(up, turn);
    this.camera.position.copy(target.add(shift)).addScaledVector(offset, growth);
    this.camera.lookAt(target);
    cursor.add(shift);
    this.isCarried = true;
  }

  /** Zooming towards the ground from a low angle would otherwise go through it. */
  private stayAboveGround(): void {
    if (this.camera.position.z >= this.lowest) return;
    this.camera.position.z = this.lowest;
    this.camera.lookAt(this.controls.target);
  }
}

import { Box3, MathUtils, type Matrix4, PerspectiveCamera, Vector3, type Vector3Tuple } from "three";
import { Gestures } from "./gestures.ts";
import { Land } from "./land.ts";
import type { Scenery } from "./scenery.ts";
import { blend, eyeOf, flatten, fovFor, northUp, type Stance, stanceOf, stanceOfCamera } from "./stance.ts";

const closeUpRadius = 25;
const eyeHeight = 1.6;
const glideSeconds = 0.7;
/** Off both axes of a junction on the compass points, so that no row of signal heads is seen edge on. */
const threeQuarters = { bearing: -0.95, elevation: 0.56 };
/** A town is first seen a few blocks at a time, steeply enough to look into its streets. */
const townRadius = 100;
const overRoofs = { ...threeQuarters, elevation: 0.75 };

/** Of a mounted camera. */
export interface Lens {
  fov: number;
  near: number;
  /** Where a driver's attention lies, and so where shadows are sharpest. */
  distance: number;
  /** Degrees from side to side. */
  leastAcross?: number;
  /** Whether a glide that is under way leads to it. Otherwise the picture cuts to it. */
  glides?: boolean;
}

const usualLens: Lens = { fov: 60, near: 0.4, distance: 35 };

export type Angles = Pick<Stance, "bearing" | "elevation">;

/** The camera. The user moves it about a point, or it is mounted on something that moves. */
export class Orbit {
  land = new Land();
  private readonly shown = new PerspectiveCamera();
  private readonly gestures: Gestures;
  private readonly onMove: () => void;
  private stance: Stance = { target: new Vector3(), ...threeQuarters, distance: 1 };
  private bounds = new Box3();
  private focus = new Vector3();
  private mounting?: Matrix4;
  private lens = usualLens;
  /** While it looks straight down: the angles to go back to. */
  private beforeTop?: Angles;
  private glide?: { from: Stance; fov: number; start?: number; share: number };

  constructor(canvas: HTMLCanvasElement, onMove: () => void) {
    this.onMove = onMove;
    this.gestures = new Gestures(canvas, onMove);
  }

  get target(): Vector3 {
    return this.stance.target;
  }

  get distance(): number {
    return this.stance.distance;
  }

  /** How far the eye can see. The ground reaches further. */
  get horizon(): number {
    return 900 + 4 * this.distance;
  }

  /** Keeps its place if the site is the one that it was already looking at, or an edit of that. */
  visit({ bounds, focus, land, isMapped }: Scenery, isEdit = false): void {
    this.land = land;
    if (bounds.equals(this.bounds)) return;
    this.bounds = bounds;
    this.focus = focus;
    this.gestures.confine(this.siteRadius(), bounds.min.z + eyeHeight);
    if (isEdit) return;
    // A larger site starts from further away, but never so far that its traffic cannot be seen.
    if (isMapped) this.frame(focus, MathUtils.clamp(this.siteRadius() / 4, 2 * closeUpRadius, townRadius), overRoofs);
    else this.frame(focus, MathUtils.clamp(this.siteRadius() / 12, closeUpRadius, 2.5 * closeUpRadius), threeQuarters);
    this.glide = undefined;
  }

  /** For one who builds, and so needs room beyond the site and has the left button taken up. */
  roam(isRoaming: boolean): void {
    this.gestures.roam(isRoaming);
  }

  /** Stands at `eye` and looks at `target`, at once. */
  place(eye: Vector3Tuple, target: Vector3Tuple): void {
    this.stand(stanceOf(new Vector3(...eye), new Vector3(...target)));
    this.glide = undefined;
  }

  closeUp(): void {
    this.frame(this.focus, closeUpRadius, threeQuarters);
  }

  overview(): void {
    const centre = this.bounds.getCenter(new Vector3());
    centre.z = Math.max(this.bounds.min.z, this.land.heightAt(centre));
    this.frame(centre, 0.85 * this.siteRadius(), threeQuarters);
  }

  /** Glides to where a ball just fits the picture. */
  frame(centre: Vector3, radius: number, { bearing, elevation }: Angles = this.gestures.stance): void {
    const halfView = Math.tan(MathUtils.degToRad(this.gestures.camera.fov / 2)) * Math.min(1, innerWidth / innerHeight);
    this.setOff();
    this.stand({ target: centre, bearing, elevation, distance: radius / halfView });
  }

  /** Starts a glide, from where the camera is to wherever it is put next. */
  setOff(): void {
    this.glide = { from: this.present(), fov: this.presentFov(), share: 0 };
  }

  /** Looks straight down with north up, where a drag pans; or goes back to the angles that it had. */
  lookDown(isTop: boolean): void {
    if (isTop === (this.beforeTop !== undefined)) return;
    const chosen = this.gestures.stance;
    const { bearing, elevation } = this.beforeTop ?? northUp;
    this.setOff();
    this.beforeTop = isTop ? chosen : undefined;
    this.gestures.lookDown(isTop);
    this.stand({ ...chosen, bearing, elevation });
  }

  /** Goes along with something that has moved, turned and grown, and keeps the user's view of it. */
  carry(shift: Vector3, turn: number, growth: number): void {
    this.gestures.carry(shift, turn, growth);
  }

  /** Ends `carry` and `mount`. */
  letGo(): void {
    this.mount(undefined);
    this.gestures.isCarried = false;
  }

  /** Shows the view from a camera with this matrix, which the user cannot move, or else the user's own again. */
  mount(matrix: Matrix4 | undefined, lens = usualLens): void {
    this.mounting = matrix?.clone();
    this.lens = lens;
    this.gestures.listen(!matrix);
  }

  /** Takes a glide on to a time on the wall clock, and says whether it is still under way. */
  advance(now: number): boolean {
    if (!this.glide) return false;
    this.glide.start ??= now;
    this.glide.share = now === Infinity ? 1 : (now - this.glide.start) / glideSeconds;
    if (this.glide.share >= 1) this.glide = undefined;
    return this.glide !== undefined;
  }

  /** Comes before each picture. */
  fitLens(aspect: number): void {
    Object.assign(this.gestures.camera, { aspect }).updateProjectionMatrix();
    this.viewpoint();
  }

  /** The camera to draw with. Its depth range fits the distance, which keeps depth precise from a kerb to a town. */
  viewpoint(): PerspectiveCamera {
    const { shown } = this;
    const mounting = this.activeGlide() ? undefined : this.mounting;
    this.stance = this.present();
    Object.assign(shown, {
      fov: this.presentFov(),
      near: mounting ? this.lens.near : this.distance / 25,
      far: this.horizon,
      aspect: this.gestures.camera.aspect,
    }).updateProjectionMatrix();
    if (mounting) {
      shown.position.setFromMatrixPosition(mounting);
      shown.quaternion.setFromRotationMatrix(mounting);
    } else {
      const { bearing, elevation } = stanceOf(shown.position.copy(this.raisedEye()), this.target);
      const turn = (elevation > 1.57 ? this.stance.bearing : bearing) + Math.PI / 2;
      shown.rotation.set(Math.PI / 2 - elevation, 0, turn, "ZXY");
      if (this.beforeTop && !this.glide) flatten(shown, this.distance, this.bounds.max.z - this.bounds.min.z + 100);
    }
    shown.updateMatrixWorld();
    return shown;
  }

  private activeGlide(): Orbit["glide"] {
    return !this.mounting || this.lens.glides ? this.glide : undefined;
  }

  private present(): Stance {
    const [{ mounting, lens }, glide] = [this, this.activeGlide()];
    const goal = mounting ? stanceOfCamera(mounting, lens.distance) : this.gestures.stance;
    return glide ? blend(glide.from, goal, MathUtils.smoothstep(glide.share, 0, 1)) : goal;
  }

  private presentFov(): number {
    const [{ mounting, lens }, { fov, aspect }, glide] = [this, this.gestures.camera, this.activeGlide()];
    const goal = mounting ? Math.max(lens.fov, fovFor(lens.leastAcross ?? 0, aspect)) : fov;
    return glide ? MathUtils.lerp(glide.fov, goal, MathUtils.smoothstep(glide.share, 0, 1)) : goal;
  }

  /** Over any hill that it is in, or that hides what it follows. It comes down again afterwards. */
  private raisedEye(): Vector3 {
    const [eye, point] = [eyeOf(this.stance), new Vector3()];
    for (const share of this.gestures.isCarried && !this.mounting ? [1, 0.85, 0.7, 0.55, 0.4, 0.25] : [1]) {
      point.lerpVectors(this.target, eye, share);
      const room = share * Math.max(eyeHeight / 2, 1.5 * this.shown.near);
      eye.z += Math.max(0, this.land.heightAt(point) + room - point.z) / share;
    }
    return eye;
  }

  private stand(stance: Stance): void {
    this.gestures.stance = stance;
    this.onMove();
  }

  private siteRadius(): number {
    return Math.max(closeUpRadius, this.bounds.getSize(new Vector3()).length() / 2);
  }
}

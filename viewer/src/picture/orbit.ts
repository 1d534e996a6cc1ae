import { Box3, MathUtils, PerspectiveCamera, Vector3, type Vector3Tuple } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { Land } from "./land.ts";
import type { Scenery } from "./scenery.ts";

const closeUpRadius = 30;
const eyeHeight = 1.6;
/** Off both axes of a junction on the compass points, so that no row of signal heads is seen edge on. */
const standpoint = new Vector3(0.6, -0.65, 0.62).normalize();

/** Whatever the camera follows. */
export interface Subject {
  centre: Vector3;
  radius: number;
  /** From it to where the camera starts. */
  standpoint: Vector3;
}

/** A camera that circles a point on the ground, or a subject that moves. */
export class Orbit {
  readonly camera = new PerspectiveCamera(38);
  private readonly controls: OrbitControls;
  private bounds = new Box3();
  private focus = new Vector3();
  private land = new Land();
  private subject?: Subject;
  private readonly raised = new PerspectiveCamera();

  constructor(canvas: HTMLCanvasElement, onMove: () => void) {
    this.camera.up.set(0, 0, 1);
    this.controls = new OrbitControls(this.camera, canvas);
    this.controls.screenSpacePanning = false;
    this.controls.zoomToCursor = true;
    this.controls.zoomSpeed = 2;
    this.controls.minDistance = 6;
    this.controls.maxPolarAngle = MathUtils.degToRad(86);
    this.controls.addEventListener("change", () => {
      this.stayAboveGround();
      onMove();
    });
  }

  get target(): Vector3 {
    return this.controls.target;
  }

  get distance(): number {
    return this.controls.getDistance();
  }

  /** How far the eye can see. The ground reaches further. */
  get horizon(): number {
    return 900 + 4 * this.distance;
  }

  /** Keeps its place if the site is the one that it was already looking at. */
  visit({ bounds, focus, land }: Scenery): void {
    this.land = land;
    if (bounds.equals(this.bounds)) return;
    this.bounds = bounds;
    this.focus = focus;
    this.controls.maxDistance = 8 * this.siteRadius();
    // A larger site starts from further away, but never so far that its traffic cannot be seen.
    this.frame(focus, MathUtils.clamp(this.siteRadius() / 10, closeUpRadius, 2.5 * closeUpRadius));
  }

  /** Stands at `eye` and looks at `target`. */
  place(eye: Vector3Tuple, target: Vector3Tuple): void {
    this.subject = undefined;
    this.controls.cursor.set(...target);
    this.target.set(...target);
    this.camera.position.set(...eye);
    this.controls.update();
  }

  closeUp(): void {
    this.frame(this.focus, closeUpRadius);
  }

  overview(): void {
    const centre = this.bounds.getCenter(new Vector3());
    this.frame(centre.setZ(Math.max(this.bounds.min.z, this.land.heightAt(centre))), 0.85 * this.siteRadius());
  }

  /** Moves with a subject, and keeps the angle and the zoom that the user has chosen. With `afresh` it chooses them. */
  follow(subject: Subject, afresh: boolean): void {
    const last = this.subject;
    if (afresh || !last) {
      this.frame(subject.centre, subject.radius, subject.standpoint);
    } else {
      const offset = this.camera.position.clone().sub(this.target);
      this.target.add(subject.centre).sub(last.centre);
      this.camera.position.copy(this.target).addScaledVector(offset, subject.radius / last.radius);
    }
    this.subject = subject;
    this.controls.cursor.copy(subject.centre);
    this.controls.zoomToCursor = false;
  }

  /** The camera, raised over any hill that it is in or that hides its subject. It comes down again afterwards. */
  viewpoint(): PerspectiveCamera {
    const { position } = this.raised.copy(this.camera);
    const point = new Vector3();
    for (const share of this.subject ? [1, 0.85, 0.7, 0.55, 0.4, 0.25] : [1]) {
      point.lerpVectors(this.target, position, share);
      const room = share * Math.max(eyeHeight / 2, 1.5 * this.camera.near);
      position.z += Math.max(0, this.land.heightAt(point) + room - point.z) / share;
    }
    if (position.z > this.camera.position.z) this.raised.lookAt(this.target);
    return this.raised;
  }

  /** Fits the depth range to the distance, which keeps depth precise from a kerb to a whole town. */
  fitLens(aspect: number): void {
    this.camera.aspect = aspect;
    this.camera.near = this.distance / 25;
    this.camera.far = this.horizon;
    this.camera.updateProjectionMatrix();
  }

  /** Zooming towards the ground from a low angle would otherwise go through it. */
  private stayAboveGround(): void {
    const lowest = this.bounds.min.z + eyeHeight;
    if (this.bounds.isEmpty() || this.camera.position.z >= lowest) return;
    this.camera.position.z = lowest;
    this.camera.lookAt(this.target);
  }

  private siteRadius(): number {
    return Math.max(closeUpRadius, this.bounds.getSize(new Vector3()).length() / 2);
  }

  private frame(centre: Vector3, radius: number, towardsCamera = standpoint): void {
    this.subject = undefined;
    this.controls.zoomToCursor = true;
    this.controls.cursor.copy(centre);
    this.controls.maxTargetRadius = 2 * this.siteRadius();
    const halfView = Math.tan(MathUtils.degToRad(this.camera.fov / 2)) * Math.min(1, innerWidth / innerHeight);
    this.controls.target.copy(centre);
    this.camera.position.copy(centre).addScaledVector(towardsCamera, radius / halfView);
    this.controls.update();
  }
}

import { type DirectionalLight, MathUtils, Matrix4, type PerspectiveCamera, Quaternion, Vector3 } from "three";

/** Of the tallest thing whose shadow, and whose own shading, must be whole. */
const tallest = 30;

/** A circle on the ground. */
export interface Patch {
  centre: Vector3;
  reach: number;
}

const [ahead, upward, origin] = [new Vector3(), new Vector3(), new Vector3()];
const [turn, basis] = [new Quaternion(), new Matrix4()];

/** Lengths grow in jumps, so that texels keep their size while the camera moves. */
const roundedUp = (metres: number) => 2 ** (Math.ceil(3 * Math.log2(metres)) / 3);

/** Finds the nearer part of the ground that a camera sees, taking the ground as level. */
export function groundInView(camera: PerspectiveCamera, level: number, patch: Patch): Patch {
  ahead.set(0, 0, -1).applyQuaternion(camera.quaternion);
  const height = Math.max(1, camera.position.z - level);
  const pitch = Math.asin(MathUtils.clamp(-ahead.z, 0, 1));
  const halfView = MathUtils.degToRad(camera.fov / 2);
  const nearest = height / Math.tan(pitch + halfView);
  const furthest = Math.min(height / Math.tan(Math.max(1e-3, pitch - halfView)), nearest + 70 + 4 * height);
  const halfWidth = Math.hypot(furthest, height) * Math.tan(halfView) * camera.aspect;
  patch.reach = roundedUp(
    Math.max(24, 0.6 * (furthest - nearest), 0.9 * Math.hypot(halfWidth, (furthest - nearest) / 2)),
  );
  // Looking straight down, only the top of the picture says which way is forwards.
  if (ahead.z < 0) ahead.add(upward.set(0, -ahead.z, 0).applyQuaternion(camera.quaternion));
  ahead.setZ(0).setLength((nearest + furthest) / 2);
  patch.centre.copy(camera.position).setZ(level).add(ahead);
  return patch;
}

/** Aims a light, and lays its shadow map over a patch. The map moves by whole texels, so that edges do not crawl. */
export function castOver(light: DirectionalLight, towards: Vector3, { centre, reach }: Patch): void {
  const { shadow, target } = light;
  // A low sun sees the ground as a narrow band.
  const halfHeight = Math.min(reach, reach * towards.z + Math.max(tallest, reach / 4));
  const [across, up] = [(2 * reach) / shadow.mapSize.x, (2 * halfHeight) / shadow.mapSize.y];
  shadow.camera.up.set(0, towards.z > 0.999 ? 1 : 0, towards.z > 0.999 ? 0 : 1);
  turn.setFromRotationMatrix(basis.lookAt(towards, origin, shadow.camera.up));
  const { x, y, z } = target.position.copy(centre).applyQuaternion(turn.invert());
  target.position.set(across * Math.round(x / across), up * Math.round(y / up), z).applyQuaternion(turn.invert());

  const standOff = 2 * reach + 10 * tallest;
  light.position.copy(target.position).addScaledVector(towards, standOff);
  const { camera } = shadow;
  camera.left = -(camera.right = reach);
  camera.bottom = -(camera.top = halfHeight);
  camera.near = 0;
  camera.far = 2 * standOff;
  camera.updateProjectionMatrix();
  shadow.normalBias = 1.2 * across;
}

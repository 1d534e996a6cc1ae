// What lies under the pointer.

import { Box3, type Camera, Matrix4, Plane, Ray, Vector3 } from "three";
import type { Site } from "../engine.ts";
import type { Moment } from "../playback.ts";
import type { Selection } from "../view-state.ts";
import { axesOf, eachMover } from "./any-mover.ts";

/** In pixels: how far a click may miss, and how far it may slide before it is a drag. */
const slack = { mouse: { miss: 10, slide: 5 }, finger: { miss: 22, slide: 12 } };
/** A vehicle makes the better ride, unless a walker is this much nearer. */
const walkerHandicap = 40;

function rayThrough(camera: Camera, { x, y }: Tap): Ray {
  const origin = new Vector3(x, y, -1).unproject(camera);
  return new Ray(origin, new Vector3(x, y, 0).unproject(camera).sub(origin).normalize());
}

/** What `share` of the picture's height comes to in metres, at a point. */
function metresAt(camera: Camera, point: Vector3, share: number): number {
  const lens = camera.projectionMatrix.elements;
  const depth = point.clone().applyMatrix4(camera.matrixWorldInverse).z;
  return (2 * share * (lens[11] * depth + lens[15])) / lens[5];
}

function junctionUnder(site: Site, ray: Ray, reachAt: (point: Vector3) => number): Selection | undefined {
  let [best, least]: [Selection | undefined, number] = [undefined, Infinity];
  for (const [id, junction] of (site.junctions ?? []).entries()) {
    const centre = new Vector3(...junction.centre);
    const miss = ray.intersectPlane(new Plane(new Vector3(0, 0, 1), -centre.z), new Vector3())?.distanceTo(centre);
    if (miss === undefined || miss >= Math.min(least, Math.max(junction.radius, reachAt(centre)))) continue;
    [best, least] = [{ kind: "junction", id }, miss];
  }
  return best;
}

export interface Tap {
  /** From -1 to 1, across the picture and up it. */
  x: number;
  y: number;
  /** How far it may miss, as a share of the picture's height. */
  reach: number;
}

/** The first body that is hit; or else the one that is missed by least; or else a junction. */
export function pick(site: Site, moment: Moment, camera: Camera, tap: Tap, ignored?: Selection): Selection | undefined {
  const ray = rayThrough(camera, tap);
  const reachAt = (place: Vector3) => metresAt(camera, place, tap.reach);
  const [own, box, axes, centre, touch] = [new Ray(), new Box3(), new Matrix4(), new Vector3(), new Vector3()];
  const found: (Selection & { miss: number; depth: number })[] = [];
  eachMover(site, moment, (mover) => {
    const { kind, id, length, width, height } = mover;
    const metres = reachAt(centre.set(mover.x, mover.y, mover.z + height / 2));
    if (metres <= 0 || ray.distanceToPoint(centre) > length + height + metres) return;
    if (kind === ignored?.kind && id === ignored.id) return;
    own.copy(ray).applyMatrix4(axesOf(mover, site, moment, axes).invert());
    box.min.set(-length / 2, -width / 2, 0);
    box.max.set(length / 2, width / 2, height);
    for (const miss of [0, 0.25, 0.5, 0.75, 1]) {
      if (own.intersectBox(box, touch)) {
        found.push({ kind, id, miss, depth: miss === 0 ? touch.distanceTo(own.origin) : ray.distanceToPoint(centre) });
        return;
      }
      box.expandByScalar(metres / 4);
    }
  });
  const [best] = found.sort((a, b) => a.miss - b.miss || a.depth - b.depth);
  return best ? { kind: best.kind, id: best.id } : junctionUnder(site, ray, reachAt);
}

export function nearestMover(site: Site, moment: Moment, point: Vector3): Selection | undefined {
  let best: Selection | undefined;
  let least = Infinity;
  eachMover(site, moment, ({ kind, id, x, y }) => {
    const distance = Math.hypot(x - point.x, y - point.y) + (kind === "walker" ? walkerHandicap : 0);
    if (distance < least) [best, least] = [{ kind, id }, distance];
  });
  return best;
}

/** Calls `onTap` for a click or a tap, but not for a drag or a pinch. */
export function listenForTaps(canvas: HTMLElement, onTap: (tap: Tap) => void): void {
  let press: PointerEvent | undefined;
  const slackOf = ({ pointerType }: PointerEvent) => (pointerType === "touch" ? slack.finger : slack.mouse);
  canvas.addEventListener("pointerdown", (event) => {
    press = event.isPrimary && event.button === 0 ? event : undefined;
  });
  canvas.addEventListener("pointermove", ({ clientX, clientY }) => {
    if (press && Math.hypot(clientX - press.clientX, clientY - press.clientY) > slackOf(press).slide) press = undefined;
  });
  canvas.addEventListener("pointerup", () => {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    if (press) {
      const [across, down] = [(press.clientX - left) / width, (press.clientY - top) / height];
      onTap({ x: 2 * across - 1, y: 1 - 2 * down, reach: slackOf(press).miss / height });
    }
    press = undefined;
  });
}

import { Vector3 } from "three";
import type { Easel } from "../actions.ts";
import type { Picture } from "./picture.ts";

export function easelOf(picture: Picture, redraw: () => void): Easel {
  const { orbit } = picture;
  const point = new Vector3();
  return {
    redraw,
    camera() {
      // No picture may have been drawn at this size yet.
      orbit.fitLens(innerWidth / innerHeight);
      return orbit.viewpoint();
    },
    heightAt(x, y) {
      const height = orbit.land.heightAt(point.set(x, y, 0));
      return Number.isFinite(height) ? height : 0;
    },
    hang(layer) {
      picture.hang(layer);
      orbit.roam(layer !== undefined);
      redraw();
    },
    frame(centre, radius) {
      orbit.frame(new Vector3(...centre), radius);
    },
  };
}

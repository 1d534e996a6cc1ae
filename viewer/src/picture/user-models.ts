import type { BufferGeometry, Material } from "three";
import type { Kind } from "../engine.ts";
import type { Stage } from "./stage.ts";

/** Fitted to a unit box: x ahead and y left from -0.5 to 0.5, z up from 0 to 1. */
export type UserModel = { geometry: BufferGeometry; material: Material }[];

/** The user's own model for a kind, if the scenario gives one. */
export const loadUserModel: (stage: Stage, kind: Kind | "pedestrian") => Promise<UserModel | undefined> = () =>
  Promise.resolve(undefined);

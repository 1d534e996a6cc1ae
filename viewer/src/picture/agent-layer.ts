import { Group, type Material, type Vector3 } from "three";
import type { Kind } from "../engine.ts";
import type { Selection } from "../view-state.ts";
import { adopt, agentMaterial, agentShadowMaterial, lookBits, type Motion } from "./agent-material.ts";
import { detailOf, FieldOfView } from "./field-of-view.ts";
import { Instances, type Piece } from "./instances.ts";
import type { Sight, Stage } from "./stage.ts";
import { loadUserModel } from "./user-models.ts";

/** What is out of the picture by less than this many of its heights is still drawn, for its shadow. */
export const shadowReach = 4;

/** What the layers of vehicles and of walkers share. Copies are placed from its position, which stays near the eye. */
export class AgentLayer extends Group {
  protected readonly stage: Stage;
  protected readonly view = new FieldOfView();
  protected readonly material: Material;
  protected readonly shadow: Material;
  private readonly rigidShadow = agentShadowMaterial("rigid");
  private readonly lists = new Map<string, Instances>();

  constructor(stage: Stage, motion: Motion) {
    super();
    this.stage = stage;
    this.material = agentMaterial(motion);
    this.shadow = agentShadowMaterial(motion);
  }

  release(): void {
    for (const material of [this.material, this.shadow, this.rigidShadow]) material.dispose();
  }

  protected list(name: string, build: () => Piece[]): Instances {
    const list = this.lists.get(name) ?? new Instances(name, build);
    this.lists.set(name, list);
    if (!list.parent) this.add(list);
    return list;
  }

  /** Calls `use` once the user's own model for a kind has come, if there is one. */
  protected awaitUserModel(kind: Kind | "pedestrian", extras: () => Piece[], use: (list: Instances) => void): void {
    if (!this.stage.site.models?.[kind]) return;
    const loading = loadUserModel(this.stage, kind).then((model) => {
      const pieces = model?.map((part) => ({ ...part, material: adopt(part.material), shadow: this.rigidShadow }));
      if (pieces) use(this.list(`user's ${kind}`, () => [...pieces, ...extras()]));
    });
    this.stage.awaiting(loading);
  }

  protected begin(eye: Vector3, sight?: Sight): void {
    this.position.copy(eye).round();
    this.view.aim(sight, detailOf[this.stage.state.quality.value]);
  }

  protected flush(): void {
    for (const list of this.lists.values()) list.flush();
  }

  /** The part of their `look` that all share. */
  protected commonLook(): number {
    return this.stage.state.overlays.speed.value ? lookBits.bySpeed : 0;
  }
}

/** The id of the agent of some kind that the camera is in, or -1. */
export function seated({ state }: Pick<Stage, "state">, kind: Selection["kind"]): number {
  if (state.camera.value !== "seat") return -1;
  if (state.driving.value !== undefined) return kind === "car" ? state.driving.value : -1;
  return state.selection.value?.kind === kind ? state.selection.value.id : -1;
}

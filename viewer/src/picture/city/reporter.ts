import { type Box3, Group, type Vector3 } from "three";
import type { CameraReport } from "../../engine.ts";
import type { Moment } from "../../playback.ts";
import type { Layer, Sight, Stage } from "../stage.ts";
import { footprintOf, holds, surround, vehicleReach } from "./footprint.ts";

const tallestVehicle = 5;
/** Room round the picture for shadows, headlights and the camera's next move: metres, and a share of its distance. */
const [leastMargin, marginShare] = [60, 0.1];

/** Tells the engine what the camera sees, whenever the last report no longer fits. */
export class Reporter extends Group implements Layer {
  private readonly stage: Stage;
  private readonly bounds: Box3;
  private told: CameraReport = { id: 0, ground: [], eye: [0, 0] };
  /** Until a frame has come for the last report. No other is sent before that, so none can pile up. */
  private endWait?: () => void;
  private readonly watcher = this.hear.bind(this);

  constructor(stage: Stage, bounds: Box3) {
    super();
    this.stage = stage;
    this.bounds = bounds;
    stage.state.cameraServed.watch(this.watcher);
  }

  show(_moment: Moment, eye: Vector3, sight?: Sight): void {
    if (!sight || this.endWait) return;
    const { told, bounds, stage } = this;
    const seen = footprintOf(sight.camera, vehicleReach(sight), bounds.min.z, bounds.max.z + tallestVehicle);
    const margin = leastMargin + marginShare * eye.distanceTo(sight.target);
    const { kind, id } = stage.state.selection.value ?? {};
    const [vehicle, walker] = [kind === "vehicle" ? id : undefined, kind === "walker" ? id : undefined];
    const fits = holds(told.ground, surround(seen, margin / 2)) && holds(surround(seen, 2 * margin), told.ground);
    if (fits && vehicle === told.vehicle && walker === told.walker) return;
    this.told = { id: told.id + 1, ground: surround(seen, margin), eye: [eye.x, eye.y], vehicle, walker };
    stage.engine.send({ camera: this.told });
    stage.awaiting(new Promise<void>((resolve) => (this.endWait = resolve)));
  }

  release(): void {
    this.stage.state.cameraServed.unwatch(this.watcher);
    this.endWait?.();
  }

  private hear(served: number | undefined): void {
    if (served !== this.told.id) return;
    this.endWait?.();
    this.endWait = undefined;
  }
}

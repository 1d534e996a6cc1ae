import type { Frame, Guest } from "../engine.ts";
import { Readout, readouts } from "./controls.ts";
import { formatGear, formatRpm, formatSpeed } from "./format.ts";
import { type Phrase, t } from "./language.ts";

function stateOf(guest: Guest, frame: Frame): Phrase {
  if (guest.hazard) return "state.hazard";
  if (guest.autopilot) return "drive.autopilot";
  if (frame.seats?.some(({ car }) => car === guest.index)) return "state.driven";
  return Math.abs(guest.speed) < 0.1 ? "state.stopped" : "state.driving";
}

/** What a rigid-body car that has joined the run is doing. */
export class GuestCard {
  private readonly speed = new Readout("speed");
  private readonly state = new Readout("state", "guest-state");
  private readonly rpm = new Readout("car.engine");
  private readonly gear = new Readout("car.gear");
  readonly root = readouts(this.speed, this.state, this.rpm, this.gear);

  show(guest: Guest, frame: Frame): void {
    this.speed.show(formatSpeed(guest.speed));
    this.state.show(t(stateOf(guest, frame)));
    this.rpm.show(formatRpm(guest.rpm));
    this.gear.show(formatGear(guest.gear));
  }
}

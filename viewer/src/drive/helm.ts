import type { CarControls, Command } from "../engine.ts";
import { type Input, isIdle } from "./input.ts";

/** The engine shuts the throttle of a driver who has said nothing for a second. */
const heartbeatSeconds = 0.25;
/** Of the wheel's travel to one side, in a second. It comes back faster than it turns. */
const rates = { turning: 3.5, returning: 7 };
/** A key that is pressed turns the wheel at once, by as much as it would in this time. */
const leastSeconds = 0.02;

const atRest: CarControls = { steer: 0, throttle: 0, brake: 0, handbrake: false };
const isSame = (a: CarControls, b: CarControls) =>
  a.steer === b.steer && a.throttle === b.throttle && a.brake === b.brake && a.handbrake === b.handbrake;
/** So that a trembling stick does not flood the engine. */
const rounded = (value: number) => Math.round(200 * value) / 200 + 0;

/** The share of full lock that asks about as much of the tyres as they can give. */
export const lockAt = (speed: number) => Math.min(1, 0.09 + 42 / (speed * speed));

/** Turns a driver's input into commands. Times are seconds on the wall clock. */
export class Helm {
  private readonly send: (command: Command) => void;
  /** From -1 to 1, of what the speed allows. */
  private wheel = 0;
  private movedAt = -Infinity;
  private sent = atRest;
  private sentAt = 0;
  /** What was held when the autopilot was called must not take the car straight back. */
  private awaitsRest = false;

  constructor(send: (command: Command) => void) {
    this.send = send;
  }

  /** Says nothing while the controls are at rest, and so leaves an autopilot alone. */
  update(input: Input, speed: number, now: number): void {
    this.awaitsRest &&= !isIdle(input);
    if (this.awaitsRest) return;
    this.turn(input.steer, now);
    const controls = {
      steer: rounded(this.wheel * lockAt(speed)),
      // Against the way that the car rolls, the engine takes the throttle as a brake.
      throttle: rounded(input.go - input.back),
      brake: rounded(Math.min(input.go, input.back)),
      handbrake: input.handbrake,
    };
    const isDue = !isSame(controls, atRest) && now - this.sentAt >= heartbeatSeconds;
    if (isDue || !isSame(controls, this.sent)) this.hold(controls, now);
  }

  /** Lets go of everything at once. */
  release(): void {
    this.wheel = 0;
    if (!isSame(this.sent, atRest)) this.hold(atRest, 0);
  }

  /** For another car, or none, which knows nothing of what was sent so far. */
  forget(): void {
    this.wheel = 0;
    this.sent = atRest;
  }

  handOver(): void {
    this.forget();
    this.awaitsRest = true;
    this.send({ command: "autopilot" });
  }

  takeBack(): void {
    this.awaitsRest = false;
    this.hold(atRest, 0);
  }

  private turn(wanted: number, now: number): void {
    const seconds = this.wheel === 0 ? leastSeconds : now - this.movedAt;
    const most = seconds * ((wanted - this.wheel) * this.wheel < 0 ? rates.returning : rates.turning);
    this.wheel = Math.max(this.wheel - most, Math.min(this.wheel + most, wanted));
    this.movedAt = now;
  }

  private hold(controls: CarControls, now: number): void {
    [this.sent, this.sentAt] = [controls, now];
    this.send({ command: "steer", ...controls });
  }
}

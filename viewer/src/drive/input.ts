// What a driver's hands and feet are doing, on whatever device.

export interface Input {
  /** From -1 to 1, to the left. */
  steer: number;
  /** From 0 to 1, like `back`, which brakes and then reverses. */
  go: number;
  back: number;
  handbrake: boolean;
}

/** What one press of a key or a button does. */
export type Order = "reset" | "autopilot" | "camera";

export const idle: Input = { steer: 0, go: 0, back: 0, handbrake: false };

export const isIdle = ({ steer, go, back, handbrake }: Input) => steer === 0 && go === 0 && back === 0 && !handbrake;

export const combine = (inputs: Input[]): Input =>
  inputs.reduce(
    (all, each) => ({
      steer: Math.max(-1, Math.min(1, all.steer + each.steer)),
      go: Math.max(all.go, each.go),
      back: Math.max(all.back, each.back),
      handbrake: all.handbrake || each.handbrake,
    }),
    idle,
  );

/** Nothing up to `dead`, and from there evenly up to 1, either way. */
export const beyond = (dead: number, value: number) =>
  Math.abs(value) <= dead ? 0 : (Math.sign(value) * (Math.min(Math.abs(value), 1) - dead)) / (1 - dead);

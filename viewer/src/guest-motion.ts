// Which guests are in a moment, and where at both of its ends.

import { Euler, Quaternion, Vector3 } from "three";
import type { Frame, Guest } from "./engine.ts";
import { isVehicle } from "./guests.ts";
import type { Moment } from "./playback.ts";
import { newBody, rostersOf } from "./roster.ts";

type Ends = Map<number, [Guest, Guest]>;

/** The guest where a frame has it among the traffic: just before it turns rigid, or just after it has rejoined. */
function amongTraffic(guest: Guest, frame: Frame): Guest | undefined {
  const { vehicles } = rostersOf(frame);
  const row = isVehicle(guest) ? vehicles.serial.indexOf(guest.serial) : -1;
  if (row < 0) return undefined;
  const { x, y, z, heading, slope, speed } = vehicles.readBody(row, newBody());
  const turn = new Quaternion().setFromEuler(new Euler(0, -Math.atan(slope), heading, "ZYX"));
  return {
    ...guest,
    position: new Vector3(0, 0, guest.massHeight).applyQuaternion(turn).add({ x, y, z }).toArray(),
    rotation: [turn.x, turn.y, turn.z, turn.w],
    velocity: new Vector3(speed, 0, 0).applyQuaternion(turn).toArray(),
    speed,
  };
}

function match(from: Frame, to: Frame): Ends {
  const ends: Ends = new Map();
  const unmatched = new Map(from.guests?.map((guest) => [guest.number, guest]));
  for (const after of to.guests ?? []) {
    const before = unmatched.get(after.number) ?? amongTraffic(after, from);
    unmatched.delete(after.number);
    if (before) ends.set(after.index, [before, before.resets === after.resets ? after : before]);
  }
  for (const before of unmatched.values()) {
    const after = amongTraffic(before, to);
    if (after && !ends.has(before.index)) ends.set(before.index, [before, after]);
  }
  return ends;
}

/** Many pictures, and many layers in each, ask about the same two frames. */
let known: { from: Frame; to: Frame; ends: Ends } | undefined;

/** By index. As with vehicles, one that is in only one of the two frames is left out. */
export function guestsIn({ from, to }: Moment): ReadonlyMap<number, [Guest, Guest]> {
  if (known?.from !== from || known.to !== to) known = { from, to, ends: match(from, to) };
  return known.ends;
}

// The rigid-body cars of a frame: the site's own, and the guests whose indices come after them.

import type { Car, Frame, Guest, Seat } from "./engine.ts";

export const guestAt = (frame: Frame, index: number): Guest | undefined =>
  frame.guests?.find((guest) => guest.index === index);

/** Any car of a frame. */
export const carAt = (frame: Frame, index: number): Car | undefined => frame.cars?.[index] ?? guestAt(frame, index);

export const seatOf = (frame: Frame, driver: number | undefined): Seat | undefined =>
  frame.seats?.find((seat) => seat.driver === driver);

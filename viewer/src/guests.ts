// The rigid-body cars of a frame: the site's own, and the guests whose indices come after them.

import type { Car, CarModel, Frame, Guest, Seat, Site } from "./engine.ts";

export const guestAt = (frame: Frame, index: number): Guest | undefined =>
  frame.guests?.find((guest) => guest.index === index);

/** Any car of a frame. */
export const carAt = (frame: Frame, index: number): Car | undefined => frame.cars?.[index] ?? guestAt(frame, index);

export const seatOf = (frame: Frame, driver: number | undefined): Seat | undefined =>
  frame.seats?.find((seat) => seat.driver === driver);

export const isGuest = (car: Car): car is Guest => "number" in car;

/** Whether a guest was one of the traffic, and looks it. It goes on being selected and labelled by its serial. */
export const isVehicle = ({ type, serial }: Guest) => type !== undefined && serial !== 0;

export const guestWithSerial = (frame: Frame, serial: number): Guest | undefined =>
  frame.guests?.find((guest) => guest.serial === serial && isVehicle(guest));

/** An index in `carModels`. A car that looks like a vehicle has none. */
export const modelIndexOf = (site: Pick<Site, "cars">, car: Car, index: number): number | undefined =>
  isGuest(car) ? car.model : site.cars?.[index]?.model;

export const modelOf = (site: Site, car: Car, index: number): CarModel | undefined =>
  site.carModels?.[modelIndexOf(site, car, index) ?? -1];

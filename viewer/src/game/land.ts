// Where a game's land is, and how to look at it.

import type { GameSite, Site, Triple } from "../engine.ts";

/** The middle of all that is not water, and the side of the square that holds it. */
export function landOf({ west, south, cell, columns, rows, ground }: GameSite["map"]) {
  let [left, right, bottom, top] = [columns, 0, rows, 0];
  for (let i = 0; i < ground.length; i++) {
    if (ground[i] === "w") continue;
    const [column, row] = [i % columns, Math.floor(i / columns)];
    [left, right] = [Math.min(left, column), Math.max(right, column + 1)];
    [bottom, top] = [Math.min(bottom, row), Math.max(top, row + 1)];
  }
  const span = cell * Math.max(Math.abs(right - left), Math.abs(top - bottom), 1);
  return { x: west + (cell * (left + right)) / 2, y: south + (cell * (bottom + top)) / 2, span };
}

/** Radians, and the height of what the camera takes in for each metre of distance. */
const [elevation, opening] = [0.5, 0.69];

/** An eye in the south and its target, from which the land fills the page to the right of `left` pixels. */
export function viewOfLand(site: Site, game: GameSite, left: number): [Triple, Triple] {
  const { x, y, span } = landOf(game.map);
  const pixelsAMetre = Math.min(0.9 * (innerWidth - left), 1.3 * innerHeight) / span;
  const distance = innerHeight / (opening * pixelsAMetre);
  const [east, up] = [x - left / 2 / pixelsAMetre, site.lowest + 0x8000 * site.heightUnit];
  return [
    [east, y - distance * Math.cos(elevation), up + distance * Math.sin(elevation)],
    [east, y, up],
  ];
}

// A small site whose light is known, for the picture tests.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { crc32, deflateSync } from "node:zlib";
import type { Triple } from "../src/engine.ts";
import { scratchFolder } from "./program.ts";

/** The middles of their bases. The hall is 12 m every way. */
export const hall: Triple = [0, 40, 0];
export const car: Triple = [60, 40, 0];

export const faceColours = {
  east: [255, 0, 0],
  west: [0, 0, 255],
  up: [255, 0, 255],
  down: [0, 0, 0],
  north: [0, 255, 0],
  south: [255, 255, 0],
} satisfies Record<string, Triple>;

const scenario = `format = 1
[view]
street_trees = false
SKYBOX
[[road]]
id = "street"
from = [-80, 0]
to = [80, 0]
pavement_width = 2
[[building]]
id = "hall"
position = [${hall[0]}, ${hall[1]}]
size = [12, 12]
height = 12
[[car]]
id = "parked"
model = "saloon"
position = [${car[0]}, ${car[1]}]
`;

function png(width: number, colourAt: (column: number, row: number) => Triple): Buffer {
  const word = (value: number) => Buffer.from(value.toString(16).padStart(8, "0"), "hex");
  const chunk = (name: string, data: Buffer) => {
    const named = Buffer.concat([Buffer.from(name), data]);
    return Buffer.concat([word(data.length), named, word(crc32(named))]);
  };
  const places = [...Array(width).keys()];
  const rows = places.flatMap((row) => [0, ...places.flatMap((column) => colourAt(column, row))]);
  return Buffer.concat([
    Buffer.from("89504e470d0a1a0a", "hex"),
    chunk("IHDR", Buffer.concat([word(width), word(width), Buffer.from([8, 2, 0, 0, 0])])),
    chunk("IDAT", deflateSync(Buffer.from(rows))),
    chunk("IEND", Buffer.alloc(0)),
  ]);
}

/** Gives the scenario's path. Each face of the skybox has a white mark, 0.25 left of its middle and 0.125 above. */
export function writeYard(withSkybox: boolean): string {
  const folder = scratchFolder();
  for (const [face, colour] of Object.entries(faceColours)) {
    const isMark = (column: number, row: number) => Math.abs(column - 23.5) < 2 && Math.abs(row - 27.5) < 2;
    writeFileSync(
      join(folder, `${face}.png`),
      png(64, (column, row) => (isMark(column, row) ? [255, 255, 255] : colour)),
    );
  }
  const files = JSON.stringify(Object.keys(faceColours).map((face) => `${face}.png`));
  writeFileSync(join(folder, "yard.toml"), scenario.replace("SKYBOX", withSkybox ? `skybox = ${files}` : ""));
  return join(folder, "yard.toml");
}

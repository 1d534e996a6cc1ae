import { make } from "../dom.ts";
import type { Car, Frame, GameSite } from "../engine.ts";
import { carAt } from "../guests.ts";
import { colourOfCar } from "../picture/palettes.ts";
import { named } from "../ui/language.ts";
import { landOf } from "./land.ts";
import type { Standing } from "./round.ts";

/** Of the canvas, which is about twice as fine as it is shown. */
const side = 360;
const grounds: Record<string, string> = { w: "#2c5f86", s: "#d9c893", g: "#5f9150", r: "#8a8b88", t: "#4d535c" };
/** Of water round the land, as a share of its width. */
const margin = 0.05;

type Place = (x: number, y: number) => [number, number];

/** Takes the site's points to a square of `size` pixels that the land just fits, with north up. */
export function fitMap(map: GameSite["map"], size: number): Place {
  const land = landOf(map);
  const scale = size / (land.span * (1 + 2 * margin));
  return (x, y) => [size / 2 + scale * (x - land.x), size / 2 - scale * (y - land.y)];
}

export const headingOf = ({ rotation: [x, y, z, w] }: Pick<Car, "rotation">) =>
  Math.atan2(2 * (x * y + w * z), 1 - 2 * (y * y + z * z));

function drawGround(pen: CanvasRenderingContext2D, map: GameSite["map"], place: Place): void {
  const { west, south, cell, columns, rows, ground } = map;
  // A pixel for each cell, which is smoothed as it is enlarged.
  const cells = make("canvas", { width: columns, height: rows }).getContext("2d");
  if (!cells || ground.length === 0) return;
  for (let i = 0; i < ground.length; i++) {
    cells.fillStyle = grounds[ground.charAt(i)] ?? "";
    cells.fillRect(i % columns, rows - 1 - Math.floor(i / columns), 1, 1);
  }
  const [[left, top], [right, bottom]] = [place(west, south + rows * cell), place(west + columns * cell, south)];
  pen.fillStyle = grounds.w ?? "";
  if (ground.includes("w")) pen.fillRect(0, 0, side, side);
  pen.drawImage(cells.canvas, left, top, right - left, bottom - top);
}

function drawFixtures(pen: CanvasRenderingContext2D, { fences, ramps }: GameSite, place: Place): void {
  Object.assign(pen, { strokeStyle: "#3b2a1c", fillStyle: "#fff3d0", lineWidth: 3, lineCap: "round" });
  pen.beginPath();
  for (const [x1, y1, x2, y2] of fences) {
    pen.moveTo(...place(x1, y1));
    pen.lineTo(...place(x2, y2));
  }
  pen.stroke();
  pen.lineWidth = 1.5;
  for (const ramp of ramps) {
    const [x, y] = place(...ramp);
    pen.fillRect(x - 4, y - 4, 8, 8);
    pen.strokeRect(x - 4, y - 4, 8, 8);
  }
}

/** The ground from above, with an arrow for each car. */
export class Minimap {
  readonly root = named(
    make("canvas", { id: "game-map", className: "card", role: "img", width: side, height: side }),
    "game.map",
  );
  private readonly backdrop = make("canvas", { width: side, height: side });
  private readonly arrow = new Path2D("M15 0L-10 10L-5 0L-10-10z");
  private readonly place: Place;

  constructor(game: GameSite) {
    this.place = fitMap(game.map, side);
    const pen = this.backdrop.getContext("2d");
    if (!pen) return;
    drawGround(pen, game.map, this.place);
    drawFixtures(pen, game, this.place);
  }

  show(frame: Frame, standings: Standing[]): void {
    const pen = this.root.getContext("2d");
    if (!pen) return;
    pen.clearRect(0, 0, side, side);
    pen.drawImage(this.backdrop, 0, 0);
    for (const { car: index, isMe } of standings.toSorted((a, b) => Number(a.isMe) - Number(b.isMe))) {
      const car = index === null ? undefined : carAt(frame, index);
      if (car && index !== null) this.drawCar(pen, car, colourOfCar(index), isMe);
    }
  }

  private drawCar(pen: CanvasRenderingContext2D, car: Car, colour: string, isMine: boolean): void {
    // One that is out at sea stays on the edge.
    const [x = 0, y = 0] = this.place(car.position[0], car.position[1]).map((at) =>
      Math.min(Math.max(at, 8), side - 8),
    );
    pen.save();
    pen.translate(x, y);
    pen.rotate(-headingOf(car));
    if (isMine) {
      Object.assign(pen, { strokeStyle: "#ffffff", lineWidth: 3 });
      pen.beginPath();
      pen.arc(0, 0, 22, 0, 2 * Math.PI);
      pen.stroke();
    }
    Object.assign(pen, { fillStyle: colour, strokeStyle: isMine ? "#ffffff" : "#10161e", lineWidth: 4 });
    pen.lineJoin = "round";
    pen.stroke(this.arrow);
    pen.fill(this.arrow);
    pen.restore();
  }
}

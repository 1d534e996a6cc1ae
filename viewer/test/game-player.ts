// Plays the game in a tab as a person would: it looks at the frames, and presses keys.

import type { Car, Frame } from "../src/engine.ts";
import { headingOf } from "../src/game/minimap.ts";
import { carAt } from "../src/guests.ts";
import type { GameNotice } from "../src/talk.ts";
import { until } from "./program.ts";
import type { Tab } from "./tab.ts";

type Point = [number, number];

/** Waits until the newest `game` notice fits. */
export const gameWhen = (tab: Tab, fits: (game: GameNotice) => boolean) =>
  until(() => [tab.notices.game].find((game) => game && fits(game)));

export const driverOf = (tab: Tab) => until(() => tab.page.evaluate(() => crossway.state.driver.value));

export async function setSpeed(tab: Tab, value: number): Promise<void> {
  await tab.page.evaluate((speed) => {
    crossway.engine.send({ command: "speed", value: speed });
  }, value);
  await tab.frame(({ speed }) => Math.abs(speed - value) < 1e-6);
}

/** From the menu, until the countdown is over. */
export async function startRound(tab: Tab): Promise<GameNotice> {
  await tab.press("Start");
  return gameWhen(tab, ({ phase }) => phase === "playing");
}

/** How far a point is ahead of a car, and to its left. */
function seenFrom(car: Car, [x, y]: Point): Point {
  const [heading, east, north] = [headingOf(car), x - car.position[0], y - car.position[1]];
  return [east * Math.cos(heading) + north * Math.sin(heading), north * Math.cos(heading) - east * Math.sin(heading)];
}

function pointBy(car: Car, [ahead, left]: Point): Point {
  const [cos, sin] = [Math.cos(headingOf(car)), Math.sin(headingOf(car))];
  return [car.position[0] + ahead * cos - left * sin, car.position[1] + ahead * sin + left * cos];
}

const placeOf = ({ position: [x, y] }: Car): Point => [x, y];

/** The arrow keys of one tab. */
class Keys {
  private readonly tab: Tab;
  private held: string[] = [];

  constructor(tab: Tab) {
    this.tab = tab;
  }

  /** A key is let go once the wheels have turned far enough. */
  async headFor(car: Car, point: Point, speed: number): Promise<void> {
    const [ahead, left] = seenFrom(car, point);
    const [wanted, steer] = [Math.atan2(left, ahead), car.wheels[0]?.steer ?? 0];
    const turn = wanted > Math.max(0.03, steer) ? ["ArrowLeft"] : wanted < Math.min(-0.03, steer) ? ["ArrowRight"] : [];
    await this.hold(car.speed < speed ? [...turn, "ArrowUp"] : turn);
  }

  async hold(keys: string[]): Promise<void> {
    const { keyboard } = this.tab.page;
    const lifts = this.held.filter((key) => !keys.includes(key)).map((key) => keyboard.up(key));
    const presses = keys.filter((key) => !this.held.includes(key)).map((key) => keyboard.down(key));
    this.held = keys;
    await Promise.all([...lifts, ...presses]);
  }
}

/** Calls `look` with the tab's own car and its rivals' in frame after frame, until that says that it is done. */
async function drive(tab: Tab, look: (own: Car, rivals: Car[], frame: Frame) => Promise<boolean>): Promise<void> {
  const driver = await driverOf(tab);
  for (let time = 0, isDone = false; !isDone;) {
    const frame = await tab.frame((next) => next.time > time);
    const { phase, players = [] } = tab.notices.game ?? {};
    if (phase !== "playing") throw new Error("The round ended before the drive did");
    const carsOf = (isOwn: boolean) =>
      players.flatMap((each) => ((each.driver === driver) === isOwn ? (carAt(frame, each.car ?? -1) ?? []) : []));
    const [own] = carsOf(true);
    isDone = own !== undefined && (await look(own, carsOf(false), frame));
    time = frame.time;
  }
}

/** Goes round the only other car, which stands still, and runs into its tail. After a miss it goes round again. */
export async function ramParkedCar(tab: Tab): Promise<void> {
  const keys = new Keys(tab);
  const driver = await driverOf(tab);
  const detour: Point[] = [
    [0, 14],
    [-28, 14],
  ];
  let leg = 0;
  await drive(tab, async (own, [target]) => {
    if (!target) throw new Error("There is no car to ram");
    const [ahead] = seenFrom(target, placeOf(own));
    const corner = detour[leg];
    if (corner && Math.hypot(...seenFrom(own, pointBy(target, corner))) < 7) leg++;
    else if (!corner && ahead > 0) leg = 0;
    await keys.headFor(own, pointBy(target, corner ?? [ahead + 9, 0]), leg === 0 ? 10 : 5);
    return tab.notices.game?.players.some((each) => each.driver === driver && each.hits > 0) === true;
  });
  await keys.hold([]);
}

/** Hunts the nearest car until, well into the round, it has one close in front. The keys stay down. */
export async function chaseRival(tab: Tab): Promise<void> {
  const keys = new Keys(tab);
  const start = (await tab.frame()).time;
  let movedAt = start;
  await drive(tab, async (own, rivals, { time }) => {
    const distanceTo = (car: Car) => Math.hypot(...seenFrom(own, placeOf(car)));
    const [quarry] = rivals.toSorted((a, b) => distanceTo(a) - distanceTo(b));
    if (!quarry) throw new Error("There is no car to chase");
    if (own.speed > 1) movedAt = time;
    if (time > movedAt + 3) {
      movedAt = time;
      await tab.page.keyboard.press("r");
    }
    await keys.headFor(own, placeOf(quarry), 16);
    const [ahead, left] = seenFrom(own, placeOf(quarry));
    const isAligned = Math.cos(headingOf(own) - headingOf(quarry)) > 0.3;
    return time > start + 25 && own.speed > 6 && isAligned && ahead > 6 && ahead < 18 && Math.abs(left) < 0.5 * ahead;
  });
}

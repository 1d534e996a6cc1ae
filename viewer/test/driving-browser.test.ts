import assert from "node:assert/strict";
import { after, describe, it } from "node:test";
import type { BrowserContextOptions } from "playwright-core";
import { Vector3 } from "three";
import type { Car, Frame, Seat, Triple } from "../src/engine.ts";
import { carAt, guestWithSerial } from "../src/guests.ts";
import { faultsInLayout } from "./layout.ts";
import { example, Program, until } from "./program.ts";
import { launchBrowser, Tab } from "./tab.ts";
import { View } from "./view.ts";

const browser = await launchBrowser();
after(() => browser.close());

const plain = "&quality=low&off=lightmap";
const desk = { width: 900, height: 480 };
/** With no traffic in the way. */
const emptyCrossroads = () => new Program([example("crossroads"), "--no-open", "--demand-scale", "0"]);
const open = async (program: Program, viewport = desk, options?: BrowserContextOptions) =>
  Tab.open(browser, await program.url(), viewport, plain, options);

/** Waits until the only driver's car and seat fit, in the engine. */
async function driven(tab: Tab, fits: (car: Car, seat: Seat) => boolean = () => true): Promise<Car> {
  const carIn = (frame?: Frame) => {
    const seat = frame?.seats?.[0];
    const car = seat && carAt(frame, seat.car);
    return car && fits(car, seat) ? car : undefined;
  };
  return until(() => carIn(tab.frames.at(-1)));
}

async function getIn(tab: Tab): Promise<Car> {
  await tab.press("Drive");
  await tab.page.locator("#dial").waitFor();
  return driven(tab);
}

const headingOf = ({ rotation: [, , z, w] }: Car) => 2 * Math.atan2(z, w);
const distance = (a: Triple, b: Triple) => Math.hypot(a[0] - b[0], a[1] - b[1]);
const eyeOf = (tab: Tab) => tab.page.evaluate(() => crossway.picture.orbit.viewpoint().position.toArray());

describe("driving", () => {
  it("gives the chosen car where the camera looks, which keys move, steer, reverse, reset and leave", async () => {
    await using program = emptyCrossroads();
    await using tab = await open(program);
    const { keyboard } = tab.page;
    await tab.slide("speed", 2);
    await tab.pause();
    await tab.look([-60, -40, 30], [-60, 0, 0]);
    await tab.page.getByLabel("Car to drive").selectOption("hatchback");
    const start = await getIn(tab);
    const { speed, paused, guests } = await tab.frame();
    assert.deepEqual([speed, paused, tab.site.carModels?.[guests?.[0]?.model ?? -1]?.name], [1, false, "hatchback"]);
    assert.ok(distance(start.position, [-60, 0, 0]) < 15);
    assert.ok(await tab.page.locator("#rail").isHidden());

    // No picture is drawn meanwhile, and the engine would shut a silent throttle after a second.
    await keyboard.down("w");
    const { time: pressed } = await tab.frame(({ seats }) => seats?.[0]?.throttle === 1);
    await tab.frame(({ time, seats }) => time > pressed + 2 && seats?.[0]?.throttle === 1);
    await driven(tab, (car) => car.speed > 4 && distance(car.position, start.position) > 3);
    await tab.text("#dial-speed", /^[1-9]\d$/);
    await keyboard.up("w");
    await keyboard.down("ArrowLeft");
    await driven(tab, (car, { steer }) => steer > 0.1 && Math.sin(headingOf(car) - headingOf(start)) > 0.2);
    await keyboard.up("ArrowLeft");
    await keyboard.down("s");
    await driven(tab, (car, { steer }) => steer === 0 && car.speed < -1);
    await tab.text("#dial-gear", /R/);
    await keyboard.up("s");
    await keyboard.down("Space");
    const stopped = await driven(tab, (car) => Math.abs(car.speed) < 0.02);
    assert.equal((await tab.frame()).paused, false);

    const view = await View.of(tab);
    const [column, row] = view.placeOf(stopped.position);
    assert.ok(Math.abs(column - desk.width / 2) < 40 && row > desk.height / 2);
    const behind = new Vector3(...(await eyeOf(tab))).sub(new Vector3(...stopped.position));
    assert.ok(Math.cos(Math.atan2(behind.y, behind.x) - headingOf(stopped)) < -0.95);
    await keyboard.press("c");
    await tab.draw();
    assert.ok(distance(await eyeOf(tab), stopped.position) < 1);

    await keyboard.up("Space");
    await keyboard.press("r");
    await driven(tab, ({ resets }) => resets === start.resets + 1);
    await tab.pause();
    await keyboard.press("Enter");
    await tab.frame((frame) => frame.paused && !frame.guests?.length);
    await tab.page.locator("#rail").waitFor();
    assert.equal(await tab.page.evaluate(() => crossway.state.camera.value), "orbit");
    assert.deepEqual(tab.errors, []);
  });

  it("hands over to the autopilot and takes the car back, by steering and by the button", async () => {
    await using program = emptyCrossroads();
    await using tab = await open(program);
    await tab.look([-90, -40, 30], [-90, -2, 0]);
    const start = await getIn(tab);
    await tab.press("Autopilot");
    await driven(tab, ({ autopilot, position }) => autopilot && distance(position, start.position) > 5);
    await tab.text("#piloted", /autopilot is driving/);
    await tab.page.keyboard.press("d");
    await driven(tab, ({ autopilot }) => !autopilot);
    await tab.page.locator("#piloted").waitFor({ state: "hidden" });
    await tab.page.keyboard.press("e");
    await tab.page.locator("#piloted").waitFor();
    await tab.press("Autopilot");
    await driven(tab, ({ autopilot }) => !autopilot);
  });

  it("takes over a clicked vehicle, which stays selected in another tab and rejoins when it is left", async () => {
    await using program = new Program([example("crossroads"), "--no-open"]);
    await using tab = await open(program);
    await using onlooker = await open(program);
    const waitingCar = ({ bodies }: Frame) =>
      bodies.find(({ type, speed }) => tab.site.types[type]?.kind === "car" && speed === 0);
    await tab.slide("speed", 3);
    const { serial, x, y } = waitingCar(await tab.pauseWhen((frame) => !!waitingCar(frame))) ?? assert.fail();
    await onlooker.select("vehicle", serial);
    const title = await onlooker.text("#inspector h2");
    await tab.look([x + 1, y + 1, 25], [x, y, 0]);
    await tab.page.mouse.click(...(await View.of(tab)).placeOf([x, y, 1]));
    await tab.page.locator("#inspector").getByRole("button", { name: "Drive this" }).click();
    const car = await driven(tab);
    const frame = await tab.frame();
    assert.ok(distance(car.position, [x, y, 0]) < 2);
    assert.equal(guestWithSerial(frame, serial)?.index, frame.seats?.[0]?.car);
    assert.ok(!frame.bodies.some((body) => body.serial === serial));

    await onlooker.text(".guest-state", /Driven by a player/);
    await onlooker.draw();
    assert.equal(await onlooker.text("#inspector h2"), title);
    assert.ok(await onlooker.page.getByRole("button", { name: "Drive this" }).isHidden());
    await tab.press("Leave the car");
    await tab.frame(({ bodies }) => bodies.some((body) => body.serial === serial));
    await onlooker.text(".agent-state");
    assert.deepEqual([...tab.errors, ...onlooker.errors], []);
  });

  it("takes over a car of the site from its card, and says so if another tab was quicker", async () => {
    await using program = new Program([example("offroad"), "--no-open"]);
    await using tab = await open(program);
    await using rival = await open(program);
    // Both ask while the engine is paused, and only the second sets it going.
    await tab.pause();
    await rival.page.evaluate(() => {
      crossway.engine.send({ command: "drive", car: 0 });
    });
    await until(() => rival.page.evaluate(() => crossway.state.driver.value));
    await tab.page.locator("#cars").getByRole("button", { name: "Drive this" }).click();
    await tab.text("#drive-note:not([hidden])", /cannot be taken over/);
    await rival.press("Leave the car");
    await tab.page.locator("#cars").getByRole("button", { name: "Drive this" }).click();
    await tab.page.locator("#dial").waitFor();
    await driven(tab, ({ autopilot }, { car }) => !autopilot && car === 0);
  });

  it("releases the throttle when the window loses the focus, and when the tab is closed", async () => {
    await using program = emptyCrossroads();
    await using onlooker = await open(program);
    {
      await using tab = await open(program);
      await tab.look([-120, -40, 30], [-120, -2, 0]);
      await tab.page.keyboard.press("Enter");
      await tab.page.locator("#dial").waitFor();
      await tab.page.keyboard.down("w");
      await driven(onlooker, (_, { throttle }) => throttle === 1);
      await tab.page.evaluate(() => dispatchEvent(new Event("blur")));
      await driven(onlooker, (_, { throttle }) => throttle === 0);
      await tab.page.keyboard.down("ArrowUp");
      await driven(onlooker, ({ speed }, { throttle }) => throttle === 1 && speed > 4);
    }
    await onlooker.frame(({ guests, seats }) => Math.abs(guests?.[0]?.speed ?? 1) < 0.1 && !seats?.[0]?.throttle);
    assert.ok(await onlooker.page.locator("#dial").isHidden());
  });

  it("gives the panels back when the run's time is up, and then says that there is nothing to drive", async () => {
    await using program = new Program([example("crossroads"), "--no-open", "--set", "run.duration=600"]);
    await using tab = await open(program);
    await getIn(tab);
    await tab.page.evaluate(() => {
      crossway.engine.send({ command: "speed", value: 1000 });
    });
    await tab.page.locator("#rail").waitFor();
    await tab.press("Drive");
    await tab.text("#drive-note:not([hidden])", /has finished/);
  });

  it("obeys a gamepad", async () => {
    await using program = emptyCrossroads();
    await using tab = await open(program);
    const hold = (stick: number, values: Record<number, number>) =>
      tab.page.evaluate(
        ([stick, values]) => {
          const buttons = Array.from({ length: 16 }, (_, i) => ({ value: values[i] ?? 0, pressed: i in values }));
          Object.assign(navigator, { getGamepads: () => [null, { axes: [stick, 0], buttons }] });
        },
        [stick, values] as const,
      );
    await getIn(tab);
    await hold(0.1, { 7: 0.525 });
    await driven(tab, ({ speed }, { steer, throttle }) => speed > 1 && steer === 0 && Math.abs(throttle - 0.5) < 0.01);
    await hold(1, { 6: 1 });
    await driven(tab, ({ speed }, { steer }) => speed < -0.5 && steer < -0.5);
    await hold(0, { 3: 1 });
    await driven(tab, ({ resets }, { throttle }) => resets === 1 && throttle === 0);
  });

  it("obeys two thumbs at once on a phone, whose layout fits either way up", async () => {
    await using program = emptyCrossroads();
    const upright = { width: 390, height: 844 };
    await using tab = await open(program, upright, { isMobile: true, hasTouch: true });
    const screen = await tab.page.context().newCDPSession(tab.page);
    const thumbOn = async (selector: string, across: number, id: number) => {
      const { x, y, width, height } = (await tab.page.locator(selector).boundingBox()) ?? assert.fail();
      return { x: x + across * width, y: y + height / 2, id };
    };
    await getIn(tab);
    const [pedal, wheel] = [await thumbOn("#go", 0.5, 1), await thumbOn("#wheel", 0.08, 2)];
    await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [pedal, wheel] });
    await driven(tab, ({ speed }, { steer, throttle }) => speed > 1 && steer > 0.1 && throttle === 1);
    const touchPoints = [pedal, await thumbOn("#wheel", 1.05, 2)];
    await screen.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints });
    await driven(tab, (_, { steer, throttle }) => steer < -0.1 && throttle === 1);
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await driven(tab, (_, { steer, throttle }) => steer === 0 && throttle === 0);
    for (const viewport of [upright, { width: 320, height: 568 }, { width: 844, height: 390 }]) {
      await tab.page.setViewportSize(viewport);
      assert.deepEqual(await tab.page.evaluate(faultsInLayout), []);
    }
  });
});

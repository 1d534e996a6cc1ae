import assert from "node:assert/strict";
import { after, describe, it } from "node:test";
import type { Command, Frame } from "../src/engine.ts";
import { type Ink, inks } from "../src/picture/overlays/inks.ts";
import type { CameraMode, DrawMode, Overlay } from "../src/view-state.ts";
import { example, Program } from "./program.ts";
import { launchBrowser, Tab } from "./tab.ts";

const browser = await launchBrowser();
after(() => browser.close());

const viewport = { width: 480, height: 320 };
const query = "&embed&quality=low&off=lightmap,shadows,reflection,refraction";
/** From this height above the origin, the top-down camera shows five pixels to a metre. */
const [scale, height] = [5, viewport.height / 10 / Math.tan((19 * Math.PI) / 180)];

interface Point {
  x: number;
  y: number;
}
const onScreen = ({ x, y }: Point) => [viewport.width / 2 + scale * x, viewport.height / 2 - scale * y] as const;
const onGround = (i: number): Point => ({
  x: ((i % viewport.width) + 0.5 - viewport.width / 2) / scale,
  y: (viewport.height / 2 - Math.floor(i / viewport.width) - 0.5) / scale,
});
const apart = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);
const differences = (a: Uint32Array, b: Uint32Array) => [...a.keys()].filter((i) => a[i] !== b[i]).map(onGround);
const isLike = (pixel: number, ink: Ink) =>
  [0, 8, 16].every((shift) => Math.abs(((pixel >> shift) & 255) - ((inks[ink] >> shift) & 255)) < 30);
const inked = (pixels: Uint32Array, ink: Ink) =>
  [...pixels.keys()].filter((i) => isLike(pixels[i] ?? 0, ink)).map(onGround);

const send = (tab: Tab, command: Command) =>
  tab.page.evaluate((it) => {
    crossway.engine.send(it);
  }, command);
const selectionOf = (tab: Tab) => tab.page.evaluate(() => crossway.state.selection.value);

async function runUntil(tab: Tab, fits: (frame: Frame) => boolean): Promise<Frame> {
  await send(tab, { command: "speed", value: 8 });
  await send(tab, { command: "resume" });
  await tab.frame((frame) => !frame.paused && fits(frame));
  await send(tab, { command: "pause" });
  const frame = await tab.frame(({ paused }) => paused);
  return fits(frame) ? frame : runUntil(tab, fits);
}

/** The picture with just these settings, once all that it needs has come. */
async function picture(tab: Tab, show: Overlay[] = [], mode: DrawMode = "solid"): Promise<Uint32Array> {
  await tab.page.evaluate(
    ([names, drawMode]) => {
      for (const [name, overlay] of Object.entries(crossway.state.overlays))
        overlay.value = names.includes(name as Overlay);
      crossway.state.mode.value = drawMode;
    },
    [show, mode] as const,
  );
  await tab.page.evaluate(async () => {
    do dispatchEvent(new Event("draw"));
    while (await crossway.settle());
  });
  return tab.pixels();
}

async function earAfter(tab: Tab, camera: CameraMode) {
  return tab.page.evaluate((mode) => {
    crossway.state.camera.value = mode;
    dispatchEvent(new Event("draw"));
    return crossway.ear();
  }, camera);
}

describe("cameras, picking and overlays at the crossroads", async () => {
  const program = new Program([example("crossroads"), "--no-open"]);
  after(() => program[Symbol.asyncDispose]());
  const tab = await Tab.open(browser, await program.url(), viewport, query);
  after(() => tab[Symbol.asyncDispose]());
  const inView = ({ bodies }: Frame) => bodies.filter(({ x, y, speed }) => Math.hypot(x, y) < 28 && speed === 0);
  const frame = await runUntil(tab, (each) => inView(each).length > 1);
  const [first, second] = inView(frame);
  assert.ok(first && second);

  async function fromTheTop(): Promise<Uint32Array> {
    await tab.look([0, -0.01, height], [0, 0, 0]);
    await tab.page.evaluate(() => {
      crossway.state.selection.value = undefined;
      crossway.state.camera.value = "top";
    });
    return picture(tab);
  }

  it("selects and marks what is clicked, but not what is dragged", async () => {
    const plain = await fromTheTop();
    const { mouse } = tab.page;
    for (const body of [second, first]) {
      await mouse.click(...onScreen(body));
      assert.deepEqual(await selectionOf(tab), { kind: "vehicle", id: body.serial });
    }
    const marked = inked(await picture(tab), "selection");
    assert.ok(marked.filter((point) => apart(point, first) < 3).length > 5, "a ring");
    assert.ok(marked.filter((point) => apart(point, first) > 15).length > 5, "the way ahead");
    await mouse.click(...onScreen({ x: 40, y: -25 }));
    assert.deepEqual(differences(plain, await picture(tab)), []);

    await mouse.move(...onScreen(first));
    await mouse.down();
    await mouse.move(...onScreen({ x: first.x + 10, y: first.y }));
    await mouse.up();
    assert.equal(await selectionOf(tab), undefined);
    assert.ok(apart(await earAfter(tab, "top"), { x: -10, y: 0 }) < 0.3, "a drag pans");
  });

  it("focuses on the selection, follows it from behind, and sits in it", async () => {
    await fromTheTop();
    await tab.page.mouse.click(...onScreen(first));
    await tab.page.evaluate(() => {
      crossway.focus();
    });
    assert.ok(apart(await earAfter(tab, "top"), first) < 0.01);
    const ahead = ({ x, y }: Point) =>
      (x - first.x) * Math.cos(first.heading) + (y - first.y) * Math.sin(first.heading);
    const behind = await earAfter(tab, "follow");
    assert.ok(ahead(behind) < -5 && apart(behind, first) < 35 && behind.z > 2);
    const seat = await earAfter(tab, "seat");
    assert.ok(apart(seat, first) < 6 && seat.z > 1 && seat.z < 3 && Math.cos(seat.heading - first.heading) > 0.999);
    assert.ok(apart(await earAfter(tab, "orbit"), behind) < 0.01);
  });

  it("draws each overlay where it belongs, and nothing once it is off", async () => {
    const plain = await fromTheTop();
    const fromCentre = ({ x, y }: Point) => Math.max(Math.abs(x), Math.abs(y));
    const onRoad = ({ x, y }: Point) => Math.min(Math.abs(x), Math.abs(y)) < 12;
    const places: [Overlay, (point: Point) => boolean][] = [
      ["lanes", (point) => fromCentre(point) < 25 || onRoad(point)],
      ["waypoints", (point) => fromCentre(point) < 25 || onRoad(point)],
      ["conflicts", (point) => fromCentre(point) < 25],
      ["stopZones", (point) => fromCentre(point) > 5 && fromCentre(point) < 30],
      ["detectors", (point) => fromCentre(point) > 30 && onRoad(point)],
      ["colliders", (point) => [...frame.bodies, ...(frame.walkers ?? [])].some((body) => apart(body, point) < 7)],
    ];
    for (const [overlay, belongs] of places) {
      const pixels = await picture(tab, [overlay]);
      const changed = differences(plain, pixels);
      assert.ok(changed.length > 20, overlay);
      assert.deepEqual(changed.filter((point) => !belongs(point)).slice(0, 3), [], overlay);
    }
    for (const mode of ["xray", "wireframe"] as const) {
      assert.ok(
        differences(plain, await picture(tab, [], mode)).some((point) => apart(point, first) < 0.5),
        mode,
      );
    }
    assert.deepEqual(differences(plain, await picture(tab)), []);
    assert.deepEqual(tab.errors, []);
  });

  it("labels vehicles, in screenshots too", async () => {
    const plain = await fromTheTop();
    await picture(tab, ["labels"]);
    const bytes = await tab.page.evaluate(async () => {
      const image = await createImageBitmap(await crossway.screenshot());
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
      context?.drawImage(image, 0, 0);
      return new Uint8Array(context?.getImageData(0, 0, image.width, image.height).data ?? []).toBase64();
    });
    const shot = Buffer.from(bytes, "base64");
    const changed = differences(
      plain,
      plain.map((_, i) => shot.readUIntBE(4 * i, 3)),
    );
    assert.ok(changed.length > 1000);
    assert.ok(
      changed.every((point) =>
        frame.bodies.some(({ x, y }) => Math.abs(x - point.x) < 25 && Math.abs(y + 2.2 - point.y) < 3),
      ),
    );
    await picture(tab);
    assert.equal(await tab.page.locator("canvas#labels").count(), 0);
  });
});

describe("overlays of rigid-body cars", () => {
  it("shows struts, hulls and rays", async () => {
    await using program = new Program([example("levelling"), "--no-open"]);
    await using tab = await Tab.open(browser, await program.url(), viewport, query);
    await runUntil(tab, ({ time }) => time > 2);
    const plain = await picture(tab);
    const shown = await picture(tab, ["struts", "colliders", "sensors"], "xray");
    for (const ink of ["strut", "spring", "rigidBody", "ray"] as const) {
      assert.ok(inked(shown, ink).length > inked(plain, ink).length + 15, ink);
    }
    assert.deepEqual(tab.errors, []);
  });
});

// What the page does when an edit swaps the world under it.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { RemoteEditLink } from "../src/edit/link.ts";
import type { Request } from "../src/edit/messages.ts";
import { example, Program, until } from "./program.ts";
import { launchBrowser, Tab } from "./tab.ts";

declare global {
  var counts: { objects: number; compiled: number; banners: number };
}

const browser = await launchBrowser();
after(() => browser.close());

/** Counts from now on what WebGL makes, and how often the banner shows. Nothing is rasterised. */
function count(): void {
  globalThis.counts = { objects: 0, compiled: 0, banners: 0 };
  const gl = WebGL2RenderingContext.prototype as unknown as Record<string, (...args: unknown[]) => unknown>;
  const wrap = (name: string, note: () => void) => {
    const real = gl[name];
    gl[name] = function (...args) {
      note();
      return real?.apply(this, args);
    };
  };
  for (const kind of ["Buffer", "Texture", "VertexArray", "Program", "Framebuffer", "Renderbuffer"]) {
    wrap(`create${kind}`, () => counts.objects++);
    wrap(`delete${kind}`, () => counts.objects--);
  }
  wrap("linkProgram", () => counts.compiled++);
  for (const name of ["drawArrays", "drawElements", "drawArraysInstanced", "drawElementsInstanced"])
    gl[name] = () => undefined;
  const banner = document.getElementById("banner");
  if (banner)
    new MutationObserver(() => (counts.banners += Number(!banner.hidden))).observe(banner, { attributes: true });
}

async function open(name: string, query: string) {
  const stack = new AsyncDisposableStack();
  const url = await stack.use(new Program([example(name), "--no-open"])).url();
  const tab = stack.use(await Tab.open(browser, url, { width: 480, height: 320 }, query));
  await tab.page.evaluate(count);
  const link = new RemoteEditLink(`${url.replace("http", "ws")}edit`);
  await new Promise((resolve) => {
    link.open(resolve);
  });
  stack.defer(link.close.bind(link));
  const present = async () => ((await (await fetch(`${url}site.json`)).json()) as { showing: string }).showing;
  /** Returns once the engine has swapped its world. */
  const send = async (request: Request) => {
    const earlier = await present();
    const { refusal, select } = await link.request(request);
    assert.equal(refusal, undefined);
    await until(async () => (await present()) !== earlier);
    return select;
  };
  /** Waits until the page has drawn the engine's present world. */
  const catchUp = async () => {
    const showing = await present();
    await until(() =>
      tab.page.evaluate((wanted) => {
        const viewer = crossway as unknown as { site: { showing: string }; picture: { drawCalls: number } };
        if (viewer.site.showing !== wanted) return false;
        viewer.picture.drawCalls = 0;
        dispatchEvent(new Event("draw"));
        return viewer.picture.drawCalls > 0;
      }, showing),
    );
    await tab.page.evaluate(async () => {
      while (await crossway.settle()) dispatchEvent(new Event("draw"));
    });
  };
  return { tab, send, catchUp, [Symbol.asyncDispose]: () => stack.disposeAsync() };
}

void test("through edits the view stays as it is, no shader is compiled again and nothing leaks", async () => {
  await using site = await open("crossroads", "&off=lightmap&show=lanes,labels");
  const { tab, send, catchUp } = site;
  await tab.frame((frame) => frame.time > 3);
  const { time } = await tab.pause();
  await tab.look([30, -40, 25], [2, 3, 0]);
  await tab.select("junction", 0);
  const view = () =>
    tab.page.evaluate(() => [crossway.lookedAt(), crossway.ear(), crossway.state.selection.value, { ...counts }]);
  await catchUp();
  // Beyond the site, whose bounds it changes.
  const ref = await send({ op: "add", ref: { kind: "building" }, at: [250, 250] });
  const move = (x: number) => send({ op: "move", ref, to: [x, 250] });
  await catchUp();
  const before = await view();
  for (let edit = 0; edit < 100; edit++) {
    await move(edit % 2 ? 250 : 260);
    // Most come as a drag sends them, faster than the page can load.
    if (edit % 5 === 4) await catchUp();
  }
  assert.deepEqual(await view(), before);
  assert.deepEqual(await tab.page.evaluate(() => counts.banners), 0);
  assert.equal((await tab.frame()).time, time);
  assert.deepEqual(tab.errors, []);
});

void test("a car that is followed is still followed after an edit of the land", async () => {
  await using site = await open("offroad", "&off=lightmap");
  const { tab, send, catchUp } = site;
  const level = (value: number): Request => ({
    op: "set",
    ref: { kind: "terrain", id: "" },
    key: "water_level",
    value,
  });
  await tab.pause();
  await catchUp();
  const view = () => tab.page.evaluate(() => [crossway.state.camera.value, crossway.ear(), counts.compiled]);
  const before = await view();
  await send(level(2.6));
  await catchUp();
  assert.equal(before[0], "follow");
  assert.deepEqual(await view(), before);
});

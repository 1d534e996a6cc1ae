import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { after, before, describe, it } from "node:test";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { gzipSync } from "node:zlib";
import type { Browser, Page } from "playwright-core";
import { binary, example, patienceMs, root, scratchFolder, until } from "./program.ts";
import { launchBrowser } from "./tab.ts";

const crossway = (...args: string[]) => promisify(execFile)(binary, args, { maxBuffer: Infinity });
const folder = scratchFolder();
const shared = join(root, "../shared/data");

/** As plain as a host can be: it knows three types, and not that of WebAssembly. */
const server = createServer((request, response) => {
  const types: Record<string, string> = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
  const path = decodeURI(new URL(request.url ?? "", "http://host").pathname).replace(/\/$/, "/index.html");
  const file = join(folder, path.replace("/some/path", ""));
  if (!path.startsWith("/some/path/") || !existsSync(file)) response.writeHead(404).end();
  else response.writeHead(200, { "Content-Type": types[extname(file)] ?? "text/plain" }).end(readFileSync(file));
});

type Message = Record<string, unknown>;
declare global {
  var heard: Message[];
}

describe("an exported page", () => {
  let browser: Browser;
  let base = "";

  before(async () => {
    await crossway("export", example("campus"), "--web", join(folder, "campus"));
    await once(server.listen(0, "127.0.0.1"), "listening");
    base = `http://127.0.0.1:${(server.address() as AddressInfo).port}/some/path/`;
    browser = await launchBrowser();
  });
  after(async () => {
    await browser.close();
    server.close();
  });

  async function newPage(): Promise<Page> {
    const page = await browser.newPage({ viewport: { width: 900, height: 600 }, locale: "en" });
    page.setDefaultTimeout(patienceMs);
    return page;
  }

  /** The manual's dashboard round an export, which draws only on demand. */
  async function framed(name: string, query = "embed") {
    const dashboard = readFileSync(join(root, "examples/embedding/web/dashboard.html"), "utf8");
    writeFileSync(join(folder, "index.html"), dashboard.replace("campus/?embed", `${name}/?manual&${query}`));
    const page = await newPage();
    const faults: string[] = [];
    page.on("pageerror", ({ message }) => faults.push(message));
    page.on("response", (each) => each.ok() || each.url().endsWith("/favicon.ico") || faults.push(each.url()));
    await page.addInitScript(() => {
      globalThis.heard = [];
      addEventListener("message", ({ data }) => heard.push(data as Message));
    });
    await page.goto(base);
    const post = (message: Message) => page.evaluate((each) => frames[0]?.postMessage(each, "*"), message);
    const last = (kind: string) => page.evaluate((wanted) => heard.findLast((each) => each.crossway === wanted), kind);
    const when = (kind: string, fits: (message: Message) => boolean = () => true) =>
      until(async () => [await last(kind)].find((each) => each && fits(each)));
    let id = 0;
    const ask = async (topic: string, details = {}) => {
      await post({ crossway: "ask", ask: topic, id: ++id, ...details });
      return (await when("answer", (each) => each.id === id)).answer as Message;
    };
    const command = (word: string, members = {}) => post({ crossway: "command", command: word, ...members });
    return { page, faults, when, ask, command, [Symbol.asyncDispose]: () => page.close() };
  }

  it("runs under a sub-path in a frame, and shows more vehicles at double the demand", async () => {
    await using host = await framed("campus");
    await host.when("ready");
    await host.command("speed", { value: 100 });
    const meanOver = async (from: number, to: number) => {
      await host.when("status", ({ time }) => Number(time) >= to);
      const all = await host.page.evaluate(() => heard.filter((each) => each.crossway === "status"));
      const counts = all.filter(({ time }) => Number(time) >= from).map(({ vehicles }) => Number(vehicles));
      return counts.reduce((sum, count) => sum + count) / counts.length;
    };
    const usual = await meanOver(100, 400);
    await host.page.getByRole("button", { name: "Double the demand" }).click();
    const since = Number((await host.when("status", ({ demand }) => demand === 2)).time);
    const doubled = await meanOver(since + 100, since + 400);
    assert.ok(usual > 10 && doubled > 1.4 * usual, `${usual} and then ${doubled}`);
    assert.match(await host.page.locator("#count").innerText(), /^\d+ vehicles$/);
    assert.deepEqual(host.faults, []);
  });

  it("has charts, an inspector and greens to set, and no Drive or Edit", async () => {
    await using host = await framed("campus", "show=lanes,stopZones,detectors");
    const junctions = (await host.when("ready")).junctions as { hasSignal: boolean }[];
    const junction = junctions.findIndex(({ hasSignal }) => hasSignal);
    await host.command("speed", { value: 1000 });
    await host.when("status", ({ time }) => Number(time) > 200);
    await host.command("pause");
    assert.ok(((await host.ask("measures")).flow as number[]).some((flow) => flow > 0));

    const signalOf = async () =>
      (await host.ask("junction", { junction })).signal as { index: number; phases: { green: number }[] };
    const signal = await signalOf();
    const green = (signal.phases[0]?.green ?? 0) + 7;
    await host.command("green", { signal: signal.index, phase: 0, value: green });
    assert.equal((await signalOf()).phases[0]?.green, green);

    const inner = host.page.frames()[1];
    assert.ok(inner);
    await inner.evaluate(async (id) => {
      globalThis.crossway.state.selection.value = { kind: "junction", id };
      do dispatchEvent(new Event("draw"));
      while (await globalThis.crossway.settle());
    }, junction);
    await inner.locator("#inspector svg").first().waitFor();
    for (const hidden of ["#drive", "#left-out"]) assert.equal(await inner.locator(hidden).isVisible(), false, hidden);
    assert.equal(await inner.getByRole("button", { name: "Edit", exact: true }).isVisible(), false);
    assert.deepEqual(host.faults, []);
  });

  const scenarios: [string, string][] = [
    ["campus", example("campus")],
    ["four-phase", example("four-phase")],
    ["roundabout", example("roundabout")],
    ["a SUMO network", join(shared, "sumo/ingolstadt7/ingolstadt7.sumocfg")],
    ["a map", join(shared, "osm/tempe_split.osm")],
  ];
  for (const [name, file] of scenarios) {
    it(`gives the native state_hash for ${name}`, { skip: !existsSync(file) }, async () => {
      const options = [file, "--duration", "300", "--seed", "3"];
      await crossway("export", ...options, "--web", join(folder, "timed"));
      const native = JSON.parse((await crossway("run", ...options, "--summary", "-")).stdout) as Message;
      await using host = await framed("timed");
      await host.command("speed", { value: 1000 });
      await host.when("status", ({ finished }) => finished === true);
      assert.equal((await host.ask("state")).hash, native.state_hash);
    });
  }

  it("has an engine of under 1.5 MB, compressed", () => {
    const sizes = ["js", "wasm"].map((type) => gzipSync(readFileSync(join(folder, `campus/engine/crossway.${type}`))));
    assert.ok(Buffer.concat(sizes).length < 1.5e6);
  });

  it("replaces an earlier export's files, and no others", async () => {
    const [manifest, old, own] = ["crossway-files.txt", "assets/old.js", "assets/own.js"].map((name) =>
      join(folder, "campus", name),
    ) as [string, string, string];
    for (const file of [old, own, join(folder, "outside")]) writeFileSync(file, "");
    writeFileSync(manifest, "assets/old.js\ndata/../../outside\n", { flag: "a" });
    await crossway("export", example("campus"), "--web", join(folder, "campus"));
    assert.deepEqual([old, own, join(folder, "outside")].map(existsSync), [false, true, true]);

    writeFileSync(manifest, readFileSync(manifest, "utf8").replace("engine/crossway.js\n", ""));
    await assert.rejects(crossway("export", example("campus"), "--web", join(folder, "campus")), /crossway\.js: /);
  });

  it("says that it leaves rigid-body cars out", async () => {
    const { stderr } = await crossway("export", example("island"), "--web", join(folder, "island"));
    assert.match(stderr, /rigid-body cars are left out/);
    await using host = await framed("island");
    await host.when("ready");
    assert.match(await host.page.frameLocator("#traffic").locator("#left-out").innerText(), /left out/);
    assert.deepEqual(host.faults, []);
  });

  it("says what is wrong when its engine is missing, or it is opened from a file", async () => {
    cpSync(join(folder, "campus"), join(folder, "broken"), { recursive: true });
    rmSync(join(folder, "broken/engine/crossway.wasm"));
    await using host = await framed("broken");
    assert.match(String((await host.when("trouble")).message), /export it again/);
    await host.page.goto(pathToFileURL(join(folder, "campus/index.html")).href);
    assert.match(await host.page.locator("#banner").innerText(), /needs a web server/);
  });
});

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import type { Frame, Site, Triple } from "../src/engine.ts";
import { decodeFrame } from "../src/protocol.ts";
import { patienceMs, until } from "./program.ts";
import type { Notices } from "../src/talk.ts";
import type { Selection } from "../src/view-state.ts";

const flags = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

export function launchBrowser(): Promise<Browser> {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = ["chromium", "chromium-browser"].flatMap((name) => folders.map((folder) => join(folder, name)));
  const executablePath = process.env.CHROMIUM ?? candidates.find((path) => existsSync(path));
  if (!executablePath) throw new Error("Chromium was not found: put it on PATH, or name it in CHROMIUM.");
  return chromium.launch({ executablePath, args: flags });
}

/** The indices of the pixels that have just this colour. */
export const placesOf = (pixels: Uint32Array, colour: number) => [...pixels.keys()].filter((i) => pixels[i] === colour);

/** The viewer in a browser, drawing only on demand, and all that passes between it and the engine. */
export class Tab implements AsyncDisposable {
  readonly page: Page;
  /** The newest that the page has fetched. */
  site: Site;
  readonly frames: Frame[] = [];
  readonly requests: string[] = [];
  /** The topics that the page has asked about. */
  readonly questions: string[] = [];
  readonly errors: string[] = [];
  readonly notices: Partial<Notices> = {};
  private sources?: AsyncDisposable;

  private constructor(page: Page, site: Site) {
    this.page = page;
    this.site = site;
    page.setDefaultTimeout(patienceMs);
    page.on("request", (request) => this.requests.push(request.url()));
    page.on("response", (response) => {
      if (!response.url().endsWith("/site.json") || !response.ok()) return;
      response.json().then((fetched: Site) => (this.site = fetched), console.warn);
    });
    page.on("pageerror", (error) => this.errors.push(error.message));
    page.on("console", (message) => message.type() === "error" && this.errors.push(message.text()));
    page.on("websocket", (socket) => {
      if (new URL(socket.url()).pathname !== "/live" && process.env.CROSSWAY_SOURCES) return;
      this.requests.push(socket.url());
      socket.on("framesent", ({ payload }) => this.questions.push(...(/(?<="ask":")\w+/.exec(String(payload)) ?? [])));
      socket.on("framereceived", ({ payload }) => {
        if (typeof payload !== "string") this.frames.push(decodeFrame(new Uint8Array(payload).buffer, this.site));
        else Object.assign(this.notices, (JSON.parse(payload) as { notices?: Partial<Notices> }).notices);
      });
    });
  }

  /** `query` is added to the page's address, as in "&quality=low". A bake would cost time and change pixels. */
  static async open(
    browser: Browser,
    url: string,
    viewport = { width: 900, height: 560 },
    query = "&off=lightmap",
    options: BrowserContextOptions = {},
  ): Promise<Tab> {
    const site = (await (await fetch(`${url}site.json?${query}`)).json()) as Site;
    const tab = new Tab(await browser.newPage({ viewport, locale: "en", ...options }), site);
    const sources = process.env.CROSSWAY_SOURCES ? await (await import("./sources.ts")).serveSources(url) : undefined;
    tab.sources = sources;
    await tab.page.goto(`${sources?.url ?? url}?manual${query}`);
    await tab.page.locator("#banner").waitFor({ state: "hidden" });
    return tab;
  }

  /** Waits until the newest frame fits. */
  frame(fits: (frame: Frame) => boolean = () => true): Promise<Frame> {
    return until(() => this.frames.slice(-1).find(fits));
  }

  /** Moves the slider with this id. Those for the mix and for greens exist once their drawer has been open. */
  async slide(id: string, position: number): Promise<void> {
    const slider = this.page.locator(`#${id}`);
    const drawer = await slider.evaluate((input) => input.closest("#drawers > [hidden]")?.id);
    const handle = this.page.locator(`[aria-controls="${drawer ?? ""}"]`);
    if (drawer) await handle.dispatchEvent("click");
    await slider.fill(String(position));
    await slider.blur();
    if (drawer) await handle.dispatchEvent("click");
  }

  /** Presses the button that has just this name. */
  async press(name: string): Promise<void> {
    await this.page.getByRole("button", { name, exact: true }).click();
  }

  /** Waits until the text of what `selector` finds fits, and returns it. */
  text(selector: string, fits = /./): Promise<string> {
    let text = "";
    const fitting = until(async () => {
      [text = ""] = await this.page.locator(selector).allInnerTexts();
      return fits.test(text) ? text : undefined;
    });
    return fitting.catch((cause: unknown) => {
      throw new Error(`${selector} reads "${text}", which does not fit ${String(fits)}`, { cause });
    });
  }

  /** Selects something, as a click on it would. */
  async select(kind: Selection["kind"], id: number): Promise<void> {
    await this.page.evaluate((selection) => void (crossway.state.selection.value = selection), { kind, id });
  }

  async pause(): Promise<Frame> {
    await this.page.getByRole("button", { name: "Pause" }).click();
    await this.page.getByRole("button", { name: "Play" }).waitFor();
    return this.frame((frame) => frame.paused);
  }

  /** Pauses on a frame that fits. If the pause comes too late, it plays on and tries again. */
  async pauseWhen(fits: (frame: Frame) => boolean): Promise<Frame> {
    await this.frame(fits);
    const frame = await this.pause();
    if (fits(frame)) return frame;
    await this.play();
    return this.pauseWhen(fits);
  }

  async play(): Promise<void> {
    await this.page.getByRole("button", { name: "Play" }).click();
  }

  async look(eye: Triple, target: Triple): Promise<void> {
    await this.page.evaluate(
      ([from, to]) => {
        crossway.look(from, to);
      },
      [eye, target] as const,
    );
  }

  /** Draws once nothing that the picture needs is on its way, and saves the page as a PNG. */
  async photograph(path: string): Promise<void> {
    await this.page.evaluate(async () => {
      await crossway.settle();
      do dispatchEvent(new Event("draw"));
      while (await crossway.settle());
    });
    await this.page.screenshot({ path });
  }

  /** Draws the newest frame, and returns the canvas as a PNG's data address. */
  draw(): Promise<string> {
    return this.page.locator("#picture").evaluate((canvas: HTMLCanvasElement) => {
      dispatchEvent(new Event("draw"));
      return canvas.toDataURL();
    });
  }

  /** Draws the newest frame, and returns its pixels row by row, each as 0xRRGGBB. */
  async pixels(): Promise<Uint32Array> {
    const text = await this.page.locator("#picture").evaluate((canvas: HTMLCanvasElement) => {
      dispatchEvent(new Event("draw"));
      const context = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
      context?.drawImage(canvas, 0, 0);
      return new Uint8Array(context?.getImageData(0, 0, canvas.width, canvas.height).data ?? []).toBase64();
    });
    const bytes = Buffer.from(text, "base64");
    return Uint32Array.from({ length: bytes.length / 4 }, (_, i) => bytes.readUIntBE(4 * i, 3));
  }

  /** Steps a paused engine until a frame fits, and the page has that frame. */
  async stepUntil(fits: (frame: Frame) => boolean): Promise<Frame> {
    let frame = await this.frame();
    const clock = this.page.locator("#clock");
    while (!fits(frame)) {
      const [{ time }, shown] = [frame, await clock.innerText()];
      await this.page.keyboard.press(".");
      frame = await this.frame((next) => next.time > time);
      await until(async () => (await clock.innerText()) !== shown);
    }
    return frame;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.page.close();
    await this.sources?.[Symbol.asyncDispose]();
  }
}

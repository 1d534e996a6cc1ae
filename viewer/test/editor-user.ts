import assert from "node:assert/strict";
import type { Browser } from "playwright-core";
import type { Answer, Draft, Handle, Pair, Request } from "../src/edit/messages.ts";
import type { Triple } from "../src/engine.ts";
import { until } from "./program.ts";
import { Tab } from "./tab.ts";

type Place = Pair | Triple;

/** Somebody at the editor, who acts only by mouse and keyboard. What the page is told is overheard. */
export class User implements AsyncDisposable {
  readonly tab: Tab;
  /** All but those for a sheet. */
  readonly requests: (Request & { id: number })[] = [];
  private readonly answers = new Map<number, Answer>();
  private newest?: Draft;

  private constructor(tab: Tab) {
    this.tab = tab;
    tab.page.on("websocket", (socket) => {
      if (new URL(socket.url()).pathname !== "/edit") return;
      socket.on("framesent", ({ payload }) => {
        const request = JSON.parse(String(payload).split("\n", 1)[0] ?? "") as Request & { id: number };
        if (request.op !== "inspect") this.requests.push(request);
      });
      socket.on("framereceived", ({ payload }) => {
        const { draft, id, answer } = JSON.parse(String(payload)) as { draft?: Draft; id?: number; answer?: Answer };
        this.newest = draft ?? this.newest;
        if (id !== undefined && answer) this.answers.set(id, answer);
      });
    });
  }

  /** Opens the viewer, presses Edit, and looks from above. */
  static async arrive(browser: Browser, url: string, query = "&quality=low&off=lightmap"): Promise<User> {
    const user = new User(await Tab.open(browser, url, { width: 1280, height: 720 }, query));
    await user.tab.press("Edit");
    await user.tab.page.locator("#edit-inspector").waitFor();
    await user.camera("2");
    return user;
  }

  get draft(): Draft {
    assert.ok(this.newest);
    return this.newest;
  }

  handles(role: string): Handle[] {
    return this.draft.outline.handles.filter((handle) => handle.role === role);
  }

  /** Presses a key that moves the camera, which gets there with the next picture. */
  async camera(key: string): Promise<void> {
    await this.tab.page.keyboard.press(key);
    await this.tab.page.evaluate(() => dispatchEvent(new Event("draw")));
  }

  async pixelOf([x, y, z]: Place): Promise<Pair> {
    const pixel = await this.tab.page.evaluate(
      ([x, y, z]) => crossway.project([x, y, z ?? crossway.easel().heightAt(x, y)]),
      [x, y, z] as const,
    );
    assert.ok(pixel);
    return [pixel.x, pixel.y];
  }

  async point(place: Place): Promise<void> {
    await this.tab.page.mouse.move(...(await this.pixelOf(place)), { steps: 4 });
  }

  async click(...places: Place[]): Promise<void> {
    for (const place of places) await this.tab.page.mouse.click(...(await this.pixelOf(place)));
  }

  async doubleClick(place: Place): Promise<void> {
    await this.tab.page.mouse.dblclick(...(await this.pixelOf(place)));
  }

  async drag(from: Place, ...through: Place[]): Promise<void> {
    await this.point(from);
    await this.tab.page.mouse.down();
    for (const place of through) await this.point(place);
    await this.tab.page.mouse.up();
  }

  async holding(key: string, act: () => Promise<void>): Promise<void> {
    await this.tab.page.keyboard.down(key);
    await act();
    await this.tab.page.keyboard.up(key);
  }

  async take(tool: string): Promise<void> {
    await this.tab.page.getByRole("toolbar").getByRole("button", { name: tool, exact: true }).click();
  }

  /** Gives the answer to the one request that `act` makes, once the page has it too. */
  async attempt(act: () => Promise<unknown>): Promise<Answer> {
    const count = this.requests.length;
    await act();
    const { id } = await until(() => this.requests[count]);
    const answer = await until(() => this.answers.get(id));
    await this.tab.page.locator("#edit-notes[aria-busy=false]").waitFor();
    assert.equal(this.requests.length, count + 1, JSON.stringify(this.requests.slice(count)));
    return answer;
  }

  /** Likewise, for an edit that must be taken. It waits until the new world runs in the page. */
  async edit(act: () => Promise<unknown>): Promise<void> {
    const connections = () => this.tab.requests.filter((address) => address.includes("/live")).length;
    const before = connections();
    assert.equal((await this.attempt(act)).refusal, undefined, JSON.stringify(this.requests.at(-1)));
    await until(() => connections() > before);
  }

  /** An edit by a key. */
  key(chord: string): Promise<void> {
    return this.edit(() => this.tab.page.keyboard.press(chord));
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.tab[Symbol.asyncDispose]();
  }
}

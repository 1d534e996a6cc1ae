import type { Actions } from "./actions.ts";
import { element, make, setShown } from "./dom.ts";
import { Cockpit } from "./drive/cockpit.ts";
import { Valet } from "./drive/valet.ts";
import { Editor } from "./edit/editor.ts";
import type { Engine, Frame, Site } from "./engine.ts";
import { Game } from "./game/game.ts";
import { lockControls, showBanner } from "./ui/banner.ts";
import { cameraBar } from "./ui/cameras.ts";
import { Cars } from "./ui/cars.ts";
import { ChartsDrawer } from "./ui/charts.ts";
import { button } from "./ui/controls.ts";
import { Credit } from "./ui/credit.ts";
import { Drawers } from "./ui/drawers.ts";
import { Feeds } from "./ui/feeds.ts";
import { help } from "./ui/help.ts";
import { Inspector } from "./ui/inspector.ts";
import { language, named, say, switchLanguage, t } from "./ui/language.ts";
import { layersDrawer } from "./ui/layers.ts";
import type { Context, Part } from "./ui/part.ts";
import { Progress } from "./ui/progress.ts";
import { sceneDrawer } from "./ui/scene.ts";
import { screenshotButton } from "./ui/screenshot.ts";
import { Shortcuts } from "./ui/shortcuts.ts";
import { SignalsDrawer } from "./ui/signals.ts";
import { Sound } from "./ui/sound.ts";
import { Status } from "./ui/status.ts";
import { throttle } from "./ui/throttle.ts";
import { TrafficDrawer } from "./ui/traffic.ts";
import { Transport } from "./ui/transport.ts";
import type { ViewState } from "./view-state.ts";
import { LeftOut } from "./web/left-out.ts";

const restMs = 100;

function makeDrawers(context: Context): Drawers {
  const drawers = new Drawers(context);
  drawers.add("traffic", "traffic", "drawer.traffic", "t", new TrafficDrawer(context));
  drawers.add("signals", "signals", "drawer.signals", "g", new SignalsDrawer(context));
  drawers.add("charts", "charts", "drawer.charts", "h", new ChartsDrawer(context));
  drawers.add("layers", "layers", "drawer.layers", "l", layersDrawer(context));
  drawers.add("scene", "scene", "drawer.scene", "v", sceneDrawer(context));
  return drawers;
}

function languageButton(): HTMLElement {
  const made = named(button(switchLanguage, say("language.short")), "language");
  made.className = "square";
  return made;
}

/** All of the page but the picture. */
export class Panels {
  private readonly parts: Part[];
  private readonly sound: Sound;
  private readonly progress: Progress;
  private readonly refresh = throttle(restMs, this.showParts.bind(this));
  private newest?: { site: Site; frame: Frame };

  constructor(engine: Engine, state: ViewState, actions: Actions) {
    const shortcuts = new Shortcuts();
    const context = { engine, state, actions, shortcuts, refresh: this.refresh };
    this.progress = new Progress(context);
    const status = new Status(context, this.progress.showOpening.bind(this.progress));
    const newestFrame = () => this.newest?.frame;
    const transport = new Transport(context, newestFrame);
    const valet = new Valet(context, newestFrame);
    const inspector = new Inspector(context, valet);
    const cars = new Cars(context, valet);
    const cameras = cameraBar(context, () => {
      if (!cars.follow()) actions.closeUp();
    });
    const drawers = makeDrawers(context);
    const feeds = new Feeds(context);
    const screenshot = screenshotButton(context);
    this.sound = new Sound(context);
    const cockpit = new Cockpit(context, newestFrame, this.sound.twin);
    const editor = new Editor(context);
    const { sheet, opener } = help(shortcuts, editor.help);
    shortcuts.add("Escape", "help.escape", () => {
      if (!drawers.close()) state.selection.value = undefined;
    });
    this.parts = [editor, status, this.progress, transport, inspector, cars, drawers, screenshot, this.sound];

    const page = element("panels", HTMLElement);
    drawers.rail.append(make("hr"), screenshot.root, this.sound.root, languageButton(), opener);
    page.append(
      status.root,
      make("div", { id: "details" }, feeds.root, inspector.root, cars.root),
      this.progress.root,
      make("div", { id: "dock" }, transport.root, cameras.root, valet.root, editor.root),
      editor.bench,
      drawers.root,
    );
    this.parts.push(valet, cockpit, feeds);
    page.append(valet.note, cockpit.root);
    const game = new Game(context, () => this.sound.audio, this.progress.showOpening.bind(this.progress));
    this.parts.push(game);
    page.prepend(game.root);
    const [credit, leftOut] = [new Credit(), new LeftOut()];
    this.parts.push(credit, leftOut);
    document.body.append(credit.root, leftOut.root, sheet);
    named(element("picture", HTMLElement), "picture");
    setShown(page, !new URLSearchParams(location.search).has("embed"));

    for (const watched of [state.selection, state.driving, state.notices.settings, language])
      watched.watch(this.refresh);
    addEventListener("resize", this.refresh);
    document.addEventListener("visibilitychange", this.refresh);
  }

  visit(site: Site, earlier?: Site): void {
    this.newest = undefined;
    for (const part of this.parts) part.visit?.(site, earlier);
    lockControls(site.viewOnly ?? false);
  }

  /** Costs next to nothing: the parts are shown the newest frame a few times a second. */
  show(site: Site, frame: Frame): void {
    const wasRunning = this.newest?.frame.paused === false;
    this.newest = { site, frame };
    // While paused a frame is the answer to a command, and is shown without delay.
    if (wasRunning && !frame.paused) this.refresh();
    else this.showParts();
  }

  showTrouble(message: string): void {
    this.newest = undefined;
    this.sound.hush();
    this.progress.showOpening(undefined);
    showBanner(message);
  }

  private showParts(): void {
    if (!this.newest) return;
    for (const part of this.parts) part.show?.(this.newest.site, this.newest.frame);
    // A game hides the bar that would say so.
    const { site, frame } = this.newest;
    showBanner(site.game && !site.readOnly && frame.finished ? t("banner.finished") : undefined, "waiting");
  }
}

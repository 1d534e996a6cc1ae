import { make } from "../dom.ts";
import type { Frame, Site } from "../engine.ts";
import type { Context, Part } from "../ui/part.ts";
import { Chimes } from "./chimes.ts";
import type { Example } from "./examples.ts";
import { listenForMoves } from "./navigation.ts";
import { Screens, type Services } from "./screens.ts";
import { Session } from "./session.ts";

/** The screens of a site that has a game. They show what the engine says, and decide nothing. */
export class Game implements Part {
  readonly root = make("div", { id: "game" });
  private readonly services: Services;
  private site?: Site;
  private screens?: Screens;
  private listening?: AbortController;

  /** `audio` gives nothing while sound is off. */
  constructor(context: Context, audio: () => BaseAudioContext | undefined, onOpen: (name: string) => void) {
    const { engine, state, refresh } = context;
    const open = ({ id, name }: Example) => {
      engine.send({ command: "open", scenario: id });
      onOpen(name);
    };
    this.services = { ...context, session: new Session(engine), chimes: new Chimes(audio), open };
    state.notices.game.watch((notice) => {
      this.screens?.hear(notice);
      refresh();
    });
    state.driver.watch(refresh);
    state.editing.watch(() => {
      if (!this.site?.game) return;
      this.visit(this.site);
      this.screens?.hear(state.notices.game.value);
      refresh();
    });
  }

  visit(site: Site): void {
    // A replay, and a page without panels, are only watched. Nor is a site played while it is edited.
    const isWatched = !!site.readOnly || new URLSearchParams(location.search).has("embed");
    const game = isWatched || this.services.state.editing.value ? undefined : site.game;
    this.site = site;
    this.screens = game && new Screens(site, game, this.services);
    this.root.replaceChildren(...(this.screens ? [this.screens.root] : []));
    document.body.classList.toggle("game", game !== undefined);
    this.listening?.abort();
    this.listening = new AbortController();
    if (this.screens) listenForMoves(this.screens.move.bind(this.screens), this.listening.signal);
  }

  show(_site: Site, frame: Frame): void {
    this.screens?.show(frame);
  }
}

import type { Frame, Site } from "../engine.ts";
import { iconButton, setPressed } from "./controls.ts";
import { setIcon } from "./icons.ts";
import type { Context, Part } from "./part.ts";
import { type Crossing, crossingsHeard, crossingsIn, enginesHeard, mostHeard, ownEngine } from "./soundscape.ts";
import { Voice } from "./voice.ts";

const listenMs = 200;

/** The sound of engines and crossings, and its button. While it is off there is no audio at all. */
export class Sound implements Part {
  readonly root = iconButton("silence", "sound", this.flip.bind(this));
  /** The same again, for a driver, who does not see the rail. */
  readonly twin = iconButton("silence", "sound", this.flip.bind(this));
  private readonly context: Context;
  private playing?: { audio: AudioContext; own: Voice; timer: ReturnType<typeof setInterval> };
  private now?: { site: Site; frame: Frame };
  private crossings?: Crossing[];

  constructor(context: Context) {
    this.context = context;
    setPressed(context.shortcuts.press("m", "sound", this.root), false);
    setPressed(this.twin, false);
  }

  /** For sounds of others, while sound is on. */
  get audio(): AudioContext | undefined {
    return this.playing?.audio;
  }

  visit(): void {
    this.crossings = undefined;
    this.hush();
  }

  show(site: Site, frame: Frame): void {
    this.now = { site, frame };
    if (this.isAudible()) this.playing?.own.play(ownEngine(frame, this.context.state.driving.value));
  }

  /** Silence, until the next frame. */
  hush(): void {
    this.now = undefined;
  }

  private flip(): void {
    clearInterval(this.playing?.timer);
    void this.playing?.audio.close();
    this.playing = this.playing ? undefined : this.start();
    for (const each of [this.root, this.twin]) {
      setPressed(each, this.playing !== undefined);
      setIcon(each, this.playing ? "sound" : "silence");
    }
  }

  private isAudible(): boolean {
    return !!this.now && !this.now.frame.paused && !this.now.frame.finished && !document.hidden;
  }

  private start() {
    const audio = new AudioContext();
    const engines = Array.from({ length: mostHeard.engines }, () => new Voice(audio, "engine"));
    const crossings = Array.from({ length: mostHeard.crossings }, () => new Voice(audio, "crossing"));
    const own = new Voice(audio, "ownEngine");
    return { audio, own, timer: setInterval(this.listen.bind(this, engines, crossings), listenMs) };
  }

  private listen(engines: Voice[], crossings: Voice[]): void {
    const { now } = this;
    if (!now || !this.isAudible()) {
      for (const voice of [...engines, ...crossings, this.playing?.own]) voice?.play(undefined);
      return;
    }
    const ear = this.context.actions.ear();
    const driven = this.context.state.driving.value;
    const heard = [
      enginesHeard(now.site, now.frame, ear, driven),
      crossingsHeard(now.site.tiles ? [] : this.findCrossings(), now.frame, ear),
    ];
    for (const [i, voice] of engines.entries()) voice.play(heard[0]?.[i]);
    for (const [i, voice] of crossings.entries()) voice.play(heard[1]?.[i]);
  }

  /** They are fetched when first wanted, and the list is empty until then. */
  private findCrossings(): Crossing[] {
    if (this.crossings) return this.crossings;
    const awaited: Crossing[] = (this.crossings = []);
    this.context.engine.file("/scenery.glb").then((scenery) => {
      if (this.crossings === awaited) this.crossings = crossingsIn(scenery);
    }, console.warn);
    return awaited;
  }
}

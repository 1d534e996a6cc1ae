import { qualities, type Quality, type ViewState } from "../view-state.ts";

interface Preset {
  /** The most pixels of the canvas to one of the page, each way. */
  pixelRatio: number;
  shadowTexels: number;
  /** In texels. With none, a shadow takes one look-up instead of four. */
  shadowBlur: number;
}

export const presets: Record<Quality, Preset> = {
  low: { pixelRatio: 1, shadowTexels: 1024, shadowBlur: 0 },
  medium: { pixelRatio: 1.5, shadowTexels: 2048, shadowBlur: 0.8 },
  high: { pixelRatio: 2, shadowTexels: 4096, shadowBlur: 1 },
};

/** Below 30 frames a second, at which a device that saves power holds even an empty page. */
const slowSeconds = 1 / 26;
const trialSeconds = 2;
const fewestFrames = 6;

/** Judges frames in trials, each of at least 2 s of drawing. A trial fails if most of its frames were slow. */
export class Governor {
  private quality?: Quality;
  private frames = 0;
  private slowFrames = 0;
  private seconds = 0;

  /** Hears how long a frame took at some quality, and gives the quality for the next. */
  judge(quality: Quality, seconds: number): Quality {
    if (quality !== this.quality) this.begin(quality);
    this.frames++;
    this.slowFrames += Number(seconds > slowSeconds);
    // One long hitch, as while shaders compile, must not cut a trial short.
    this.seconds += Math.min(seconds, trialSeconds / fewestFrames);
    if (this.seconds < trialSeconds || this.frames < fewestFrames) return quality;
    const failed = this.slowFrames > this.frames / 2;
    this.begin(quality);
    return failed ? (qualities[qualities.indexOf(quality) - 1] ?? quality) : quality;
  }

  private begin(quality: Quality): void {
    this.quality = quality;
    this.frames = this.slowFrames = this.seconds = 0;
  }
}

/** Times each picture from its start until the browser is ready for another, so the rests between do not count. */
export class FrameTimer {
  private readonly governor = new Governor();
  private running = false;
  private interrupted = false;

  constructor(page: EventTarget) {
    page.addEventListener("visibilitychange", () => (this.interrupted = true));
  }

  time({ quality, adapts }: ViewState): void {
    if (this.running || !adapts.value) return;
    const start = performance.now();
    this.running = true;
    this.interrupted = false;
    requestAnimationFrame(() => {
      this.running = false;
      if (this.interrupted || !adapts.value) return;
      quality.value = this.governor.judge(quality.value, (performance.now() - start) / 1000);
    });
  }
}

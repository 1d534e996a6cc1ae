import type { Heard } from "./soundscape.ts";

/** `glide` is the seconds over which a voice moves to a new sound, so that it never clicks. */
const timbres = {
  engine: { wave: "sawtooth", brightness: 5, volume: 0.16, glide: 0.12 },
  ownEngine: { wave: "sawtooth", brightness: 7, volume: 0.18, glide: 0.06 },
  crossing: { wave: "triangle", brightness: 3, volume: 0.12, glide: 0.12 },
} as const;

/** One synthesised sound, which plays whatever it is told is heard. */
export class Voice {
  private readonly timbre: (typeof timbres)[keyof typeof timbres];
  private readonly note: OscillatorNode;
  private readonly filter: BiquadFilterNode;
  private readonly volume: GainNode;
  private readonly panner: StereoPannerNode;
  private readonly beat?: OscillatorNode;

  constructor(audio: BaseAudioContext, kind: keyof typeof timbres) {
    this.timbre = timbres[kind];
    this.note = new OscillatorNode(audio, { type: this.timbre.wave, frequency: 40 });
    this.filter = new BiquadFilterNode(audio, { type: "lowpass" });
    this.volume = new GainNode(audio, { gain: 0 });
    this.panner = new StereoPannerNode(audio);
    const gate = new GainNode(audio, { gain: kind === "crossing" ? 0 : 1 });
    if (kind === "crossing") {
      // The last fifth of each ramp opens the gate.
      const curve = Float32Array.of(0, 0, 0, 0, 0, 0, 0, 0, 1, 0.3, 0);
      this.beat = new OscillatorNode(audio, { type: "sawtooth", frequency: 1 });
      this.beat.connect(new WaveShaperNode(audio, { curve })).connect(gate.gain);
      this.beat.start();
    }
    this.note.connect(this.filter).connect(gate).connect(this.volume).connect(this.panner).connect(audio.destination);
    this.note.start();
  }

  play(heard: Heard | undefined): void {
    const move = (parameter: AudioParam, value: number) =>
      parameter.setTargetAtTime(value, this.note.context.currentTime, this.timbre.glide);
    move(this.volume.gain, (heard?.loudness ?? 0) * this.timbre.volume);
    if (!heard) return;
    move(this.note.frequency, heard.pitch);
    move(this.filter.frequency, heard.pitch * this.timbre.brightness);
    move(this.panner.pan, heard.pan);
    if (this.beat) move(this.beat.frequency, heard.beeps);
  }
}

/** Each is a run of notes in hertz, and the seconds that one lasts. */
const tunes = {
  count: { wave: "sine", notes: [440], seconds: 0.18 },
  go: { wave: "sine", notes: [880], seconds: 0.45 },
  scored: { wave: "triangle", notes: [659, 880, 1319], seconds: 0.09 },
  rammed: { wave: "sawtooth", notes: [110, 73], seconds: 0.14 },
  over: { wave: "triangle", notes: [784, 659, 523, 1047], seconds: 0.16 },
} as const;
const volume = 0.2;

/** The game's own sounds. */
export class Chimes {
  private readonly audio: () => BaseAudioContext | undefined;

  /** `audio` gives nothing while sound is off. */
  constructor(audio: () => BaseAudioContext | undefined) {
    this.audio = audio;
  }

  play(tune: keyof typeof tunes): void {
    const audio = this.audio();
    if (!audio || document.hidden) return;
    const { wave, notes, seconds } = tunes[tune];
    for (const [i, frequency] of notes.entries()) {
      const start = audio.currentTime + i * seconds;
      const end = start + 2 * seconds;
      const note = new OscillatorNode(audio, { type: wave, frequency });
      const level = new GainNode(audio, { gain: 0 });
      level.gain.setValueAtTime(0, start).linearRampToValueAtTime(volume, start + 0.01);
      level.gain.exponentialRampToValueAtTime(0.001, end);
      note.connect(level).connect(audio.destination);
      note.start(start);
      note.stop(end);
    }
  }
}

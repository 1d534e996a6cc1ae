// Runs the engine of an exported page. bindings/web/entry.cpp is the other side.

/** The first message. Each later one is text, as `/live` takes it. */
export interface Opening {
  script: string;
  parcel: ArrayBuffer;
}

/** Text and frames as `/live` sends them, or why the engine has stopped. */
export type Letter = string | ArrayBuffer | { failure: string };

interface Module {
  HEAPU8: Uint8Array;
  _crossway_inbox(size: number): number;
  _crossway_open(): void;
  _crossway_hear(): void;
  _crossway_work(): number;
  _crossway_next_letter(): number;
  _crossway_letter_size(): number;
  _crossway_letter_is_text(): number;
}

const post = (letter: Letter) => {
  postMessage(letter, { transfer: letter instanceof ArrayBuffer ? [letter] : [] });
};

/** As many frames as a page may be sent before it has seen one. One that is behind gets only the newest. */
let credit = 4;
let heldFrame: ArrayBuffer | undefined;
let timer: ReturnType<typeof setTimeout> | undefined;
/** A timer waits 4 ms at least, which a run at full speed should not. */
const hurry = new MessageChannel();
let isHurrying = false;

function deliver(engine: Module, bytes: Uint8Array): void {
  // The memory may grow, and so move.
  const place = engine._crossway_inbox(bytes.length);
  engine.HEAPU8.set(bytes, place);
}

function work(engine: Module): void {
  const wait = engine._crossway_work();
  for (let place; (place = engine._crossway_next_letter());) {
    const bytes = engine.HEAPU8.slice(place, place + engine._crossway_letter_size());
    if (engine._crossway_letter_is_text()) post(new TextDecoder().decode(bytes));
    else heldFrame = bytes.buffer;
  }
  if (heldFrame && credit > 0) {
    credit--;
    post(heldFrame);
    heldFrame = undefined;
  }
  clearTimeout(timer);
  if (wait > 0) timer = setTimeout(work, 1000 * wait, engine);
  if (wait !== 0 || isHurrying) return;
  isHurrying = true;
  hurry.port2.postMessage(null);
}

async function open({ script, parcel }: Opening): Promise<Module> {
  const { default: create } = (await import(/* @vite-ignore */ script)) as { default: () => Promise<Module> };
  const engine = await create();
  deliver(engine, new Uint8Array(parcel));
  engine._crossway_open();
  hurry.port1.onmessage = () => {
    isHurrying = false;
    work(engine);
  };
  return engine;
}

let opened: Promise<Module> | undefined;

async function hear(message: Opening | string): Promise<void> {
  if (typeof message !== "string") opened = open(message);
  const engine = await opened;
  if (!engine) return;
  if (message === "seen") {
    credit++;
  } else if (typeof message === "string") {
    deliver(engine, new TextEncoder().encode(message));
    engine._crossway_hear();
  }
  work(engine);
}

addEventListener("message", ({ data }: MessageEvent<Opening | string>) => {
  hear(data).catch((error: unknown) => {
    post({ failure: String(error) });
  });
});

import { type Child, make } from "../dom.ts";
import { iconButton, section } from "./controls.ts";
import { type Phrase, say, saying } from "./language.ts";
import { modal } from "./modal.ts";
import { nameOfKey, type Shortcuts } from "./shortcuts.ts";

const gestures = ["click", "drag", "pan", "zoom"] as const;
/** What each does, its keys, and its place on a gamepad. */
const driving: [Phrase, string[], Phrase?][] = [
  ["help.getIn", ["Enter"]],
  ["drive.go", ["W", "↑"], "pad.go"],
  ["drive.back", ["S", "↓"], "pad.back"],
  ["drive.steer", ["A", "D", "←", "→"], "pad.steer"],
  ["drive.handbrake", ["Space"], "pad.handbrake"],
  ["drive.reset", ["R"], "pad.reset"],
  ["drive.autopilot", ["E"], "pad.autopilot"],
  ["help.chase", ["C"], "pad.camera"],
];

/** The sheet that lists every shortcut and gesture, and the button that opens it. */
export function help(shortcuts: Shortcuts, ...more: HTMLElement[]): { sheet: HTMLElement; opener: HTMLElement } {
  const row = (does: Phrase, how: Child) => make("div", {}, saying(make("dt"), does), make("dd", {}, how));
  const keys = make("dl", "readouts keys");
  const pointer = make("dl", "readouts", ...gestures.map((name) => row(`help.${name}.does`, say(`help.${name}`))));
  const rows = driving.map(([does, names, pad]) =>
    row(does, make("span", {}, ...names.map((name) => make("kbd", {}, name)), pad ? say(pad) : make("span"))),
  );
  const atWheel = section("help.driving", make("dl", { id: "driving-keys", className: "readouts" }, ...rows));
  const sheet = modal(
    "help",
    make("div", {}, section("help.pointer", pointer), section("help.keys", keys), atWheel, ...more),
  );
  const opener = iconButton("help", "help", () => {
    keys.replaceChildren(...shortcuts.all.map(({ key, does }) => row(does, make("kbd", {}, nameOfKey(key)))));
    if (sheet.open) sheet.close();
    else sheet.showModal();
  });
  return { sheet, opener: shortcuts.press("?", "help", opener) };
}

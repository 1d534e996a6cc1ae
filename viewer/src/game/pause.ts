import { make } from "../dom.ts";
import { type Phrase, say, saying } from "../ui/language.ts";
import { action, line, screen } from "./pieces.ts";
import type { Session } from "./session.ts";

const keys: [Phrase, ...string[]][] = [
  ["drive", "WASD", "↑←↓→"],
  ["drive.handbrake", "Space"],
  ["car.reset", "R"],
  ["camera.seat", "C"],
  ["pause", "Esc"],
];

const keyGuide = () =>
  make(
    "ul",
    "guide note",
    ...keys.map(([does, ...names]) => make("li", {}, say(does), ...names.map((name) => make("kbd", {}, name)))),
  );

export const pauseScreen = (session: Session) =>
  screen(
    "game-pause",
    "game.paused",
    make("header", {}, saying(make("h2"), "game.paused"), saying(make("p"), "game.paused.note")),
    make(
      "div",
      "rows",
      line(action("game.resume", session.setPaused.bind(session, false), "primary")),
      line(action("game.restart", session.restart.bind(session))),
      line(action("game.menu", session.stop.bind(session))),
    ),
    keyGuide(),
  );

import assert from "node:assert/strict";
import { beforeEach, describe, it } from "node:test";
import type { GameSite } from "../src/engine.ts";
import { bestScores, type Contest, recordScore } from "../src/game/best-scores.ts";
import { recallChoices, rememberChoices } from "../src/game/choices.ts";
import { fitMap, headingOf } from "../src/game/minimap.ts";
import { formatTimer, secondsLeftAt, standingsOf, verdictOf } from "../src/game/round.ts";
import { Session } from "../src/game/session.ts";
import type { GameNotice, GamePlayer } from "../src/talk.ts";

const stored = new Map<string, string>();
const useStorage = (get: () => unknown) =>
  Object.defineProperty(globalThis, "localStorage", { get, configurable: true });
beforeEach(() => {
  stored.clear();
  useStorage(() => ({ getItem: (key: string) => stored.get(key) ?? null, setItem: stored.set.bind(stored) }));
});

function player(name: string, driver: number, score = 0, car: number | null = 0): GamePlayer {
  return { name, driver, car, model: "van", score, hits: 0, safe: false };
}

function notice(phase: GameNotice["phase"], ...players: GamePlayer[]): GameNotice {
  return { phase, round: 1, secondsLeft: 30, time: 100, difficulty: "hard", seconds: 60, players, hits: [] };
}

const game: GameSite = {
  cars: ["saloon", "van"],
  opponents: 3,
  difficulty: "normal",
  seconds: 45,
  map: { west: -20, south: 0, cell: 10, columns: 4, rows: 3, ground: "wwwwwwsgwwgr" },
  fences: [],
  ramps: [],
};

describe("a round's standings", () => {
  it("share a place between equal scores, and leave out those without a car", () => {
    const field = [player("Ada", 0, 20), player("P", 7, 35), player("Bo", 0, 35), player("Late", 8, 0, null)];
    const standings = standingsOf(notice("results", ...field), 7);
    assert.deepEqual(
      standings.map(({ name, place, isTied, isMe }) => [name, place, isTied, isMe]),
      [
        ["P", 1, true, true],
        ["Bo", 1, true, false],
        ["Ada", 3, false, false],
      ],
    );
    assert.equal(verdictOf(standings), "A tie for first place");
  });

  it("make no computer driver mine before this tab has a number", () => {
    assert.equal(verdictOf(standingsOf(notice("results", player("Ada", 0, 20)), undefined)), "Ada wins");
  });

  it("have a clock that runs on between notices, and stops at nothing", () => {
    const shown = [99, 100.5, 101, 129.9, 140].map((time) => formatTimer(secondsLeftAt(notice("playing"), time)));
    assert.deepEqual(shown, ["0:30", "0:30", "0:29", "0:01", "0:00"]);
  });
});

describe("what the game keeps", () => {
  const contest: Contest = { scenario: "Island", difficulty: "easy", seconds: 60 };
  const entry = (score: number, when = 0) => ({ score, model: "van", when });

  it("is the five best scores of each scenario, difficulty and length", () => {
    for (const [when, score] of [30, 0, 50, 10, 50, 20, 40].entries()) recordScore(contest, entry(score, when));
    assert.deepEqual(bestScores(contest), [entry(50, 2), entry(50, 4), entry(40, 6), entry(30, 0), entry(20, 5)]);
    for (const other of [{ scenario: "Yard" }, { difficulty: "hard" }, { seconds: 120 }] as const)
      assert.deepEqual(bestScores({ ...contest, ...other }), []);
  });

  it("survives damage", () => {
    recordScore(contest, entry(30));
    const [key = ""] = stored.keys();
    for (const text of ["{", "7", "null", '{"length":1}', '[null,{"score":"9"},{"score":9,"model":"","when":1e99}]']) {
      stored.set(key, text);
      assert.deepEqual(recordScore(contest, entry(12)), [entry(12)], text);
      assert.deepEqual(bestScores(contest), [entry(12)], text);
    }
  });

  it("is done without where storage is forbidden", () => {
    useStorage(() => {
      throw new Error("SecurityError");
    });
    assert.deepEqual(recordScore(contest, entry(12)), [entry(12)]);
    assert.equal(recallChoices("Island", game).model, "saloon");
  });

  it("is each choice that is still on offer", () => {
    rememberChoices("Island", { model: "gone", opponents: 0, difficulty: "hard", seconds: 77 });
    assert.deepEqual(recallChoices("Island", game), { model: "saloon", opponents: 0, difficulty: "hard", seconds: 45 });
    assert.equal(recallChoices("Yard", game).opponents, 3);
  });
});

describe("a tab's session", () => {
  const join = { command: "play", order: "join", model: "van" };
  function hearing(...notices: (GameNotice | undefined)[]) {
    const sent: unknown[] = [];
    const session = new Session({ send: (command) => sent.push(command) });
    for (const each of notices) session.hear(each, 7, "van");
    return { sent, session };
  }

  it("joins once between rounds, and not unasked during one", () => {
    assert.deepEqual(hearing(notice("menu"), notice("menu")).sent, [join]);
    assert.deepEqual(hearing(notice("countdown"), notice("playing")).sent, []);
    assert.deepEqual(hearing(notice("playing"), notice("results")).sent, [join]);
    assert.deepEqual(hearing(notice("playing"), undefined, notice("playing")).sent, []);
  });

  it("comes back into a round after a reconnection", () => {
    const playing = notice("playing", player("P", 7));
    assert.deepEqual(hearing(notice("menu"), playing, undefined, notice("playing")).sent, [join, join]);
  });

  it("plays again on the last round's terms", () => {
    const { sent, session } = hearing(notice("results", player("P", 7), player("Ada", 0), player("Q", 8)));
    session.restart();
    const start = { command: "play", order: "start", opponents: 1, difficulty: "hard", seconds: 60 };
    assert.deepEqual(sent, [start, { command: "resume" }]);
  });
});

describe("the minimap", () => {
  it("fits the land, with north up", () => {
    const place = fitMap(game.map, 110);
    assert.deepEqual(place(0, 30).map(Math.round), [5, 5]);
    assert.deepEqual(place(20, 10).map(Math.round), [105, 105]);
  });

  it("turns an arrow as its car is turned", () => {
    assert.ok(Math.abs(headingOf({ rotation: [0, 0, Math.sin(1), Math.cos(1)] }) - 2) < 1e-9);
  });
});

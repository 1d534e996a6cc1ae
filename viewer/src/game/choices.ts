import type { Difficulty, GameSite } from "../engine.ts";
import { membersOf, recall, remember } from "./storage.ts";

/** What a player chooses in the menu. */
export interface Choices {
  model: string;
  opponents: number;
  difficulty: Difficulty;
  seconds: number;
}

export type Offers = { [Name in keyof Choices]: Choices[Name][] };

export const offersOf = (game: GameSite): Offers => ({
  model: game.cars,
  opponents: [0, 1, 2, 3, 4, 5, 6, 7],
  difficulty: ["easy", "normal", "hard"],
  seconds: [...new Set([60, 120, 180, 300, game.seconds])].sort((a, b) => a - b),
});

/** The last ones, as far as they are still on offer, and otherwise the scenario's. */
export function recallChoices(scenario: string, game: GameSite): Choices {
  const [stored, offers] = [membersOf(recall(["choices", scenario])), offersOf(game)];
  const kept = <Name extends keyof Choices>(name: Name) => offers[name].find((offer) => offer === stored[name]);
  return {
    model: kept("model") ?? game.cars[0] ?? "",
    opponents: kept("opponents") ?? game.opponents,
    difficulty: kept("difficulty") ?? game.difficulty,
    seconds: kept("seconds") ?? game.seconds,
  };
}

export function rememberChoices(scenario: string, choices: Choices): void {
  remember(["choices", scenario], choices);
}

import type { Difficulty } from "../engine.ts";
import { membersOf, recall, remember } from "./storage.ts";

const mostKept = 5;

/** Scores are compared only among rounds that have these in common. */
export interface Contest {
  scenario: string;
  difficulty: Difficulty;
  seconds: number;
}

export interface BestScore {
  score: number;
  model: string;
  /** Milliseconds since 1970. */
  when: number;
}

const nameOf = ({ scenario, difficulty, seconds }: Contest) => ["best", scenario, difficulty, seconds];

function isSound(entry: unknown): entry is BestScore {
  const { score, model, when } = membersOf(entry);
  const isDate = typeof when === "number" && !Number.isNaN(new Date(when).getTime());
  return Number.isSafeInteger(score) && Number(score) > 0 && typeof model === "string" && isDate;
}

/** Of equal scores, the earlier stays ahead. */
const bestOf = (entries: BestScore[]) => entries.toSorted((a, b) => b.score - a.score).slice(0, mostKept);

export function bestScores(contest: Contest): BestScore[] {
  const stored = recall(nameOf(contest));
  return bestOf(Array.isArray(stored) ? stored.filter(isSound) : []);
}

/** Returns the new list, which holds `entry` itself if that is good enough. */
export function recordScore(contest: Contest, entry: BestScore): BestScore[] {
  const best = bestOf([...bestScores(contest), entry].filter(isSound));
  if (best.includes(entry)) remember(nameOf(contest), best);
  return best;
}

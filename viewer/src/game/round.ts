// Reading the engine's `game` notice, and putting it into words.

import type { GameNotice, GamePlayer } from "../talk.ts";
import { t } from "../ui/language.ts";

export interface Standing extends GamePlayer {
  /** From 1. Equal scores share a place, and the next is left out. */
  place: number;
  isTied: boolean;
  isMe: boolean;
}

export const isUnderWay = ({ phase }: GameNotice) => phase === "countdown" || phase === "playing";

export const playerOf = ({ players }: GameNotice, driver: number | undefined) =>
  players.find((player) => player.driver === driver);

/** Of those who have a car, the leader first. */
export function standingsOf({ players }: GameNotice, driver: number | undefined): Standing[] {
  const field = players.filter(({ car }) => car !== null).sort((a, b) => b.score - a.score);
  return field.map((player) => ({
    ...player,
    place: 1 + field.findIndex(({ score }) => score === player.score),
    isTied: field.some((other) => other !== player && other.score === player.score),
    isMe: player.driver === driver,
  }));
}

/** Notices come too seldom for a steady clock, so the time of the newest frame carries it on. */
export const secondsLeftAt = (notice: GameNotice, time: number) =>
  Math.max(0, notice.secondsLeft - Math.max(0, time - notice.time));

/** As 1:05. It reads 0:00 only when the time is up. */
export function formatTimer(seconds: number): string {
  const whole = Math.max(0, Math.ceil(seconds - 1e-6));
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

export const formatLength = (seconds: number) =>
  seconds % 60 === 0 ? t("game.minutes", seconds / 60) : t("unit.seconds", seconds);

/** The engine's name for a human is translated. */
export function nameOf({ name, driver }: GamePlayer): string {
  const number = driver === 0 ? undefined : /^Player (\d+)$/.exec(name)?.[1];
  return number === undefined ? name : t("game.player", number);
}

export function verdictOf([first]: Standing[]): string {
  if (!first || first.score === 0) return t("game.noScore");
  if (first.isTied) return t("game.tie");
  return first.isMe ? t("game.youWin") : t("game.wins", nameOf(first));
}

import type { Party, Wait } from "../reports.ts";
import { type Phrase, piecesOf, t } from "./language.ts";
import { english } from "./words/english.ts";

const isPhrase = (key: string): key is Phrase => key in english;

/** As "Bus 41". */
export const nameOf = ({ kind, name }: Party) => t("party", t(`kind.${kind}`), name);

/** As "bus 41", for the middle of a sentence. */
export const mentionOf = ({ kind, name }: Party) => t("party", t(`kind.${kind}`).toLowerCase(), name);

/** Why somebody waits, as the pieces of a sentence. `mention` makes the piece for whoever holds them. */
export function explain<Piece>({ reason, by }: Wait, mention: (party: Party) => Piece): (Piece | string)[] {
  if (!by) return [t(`wait.${reason}`)];
  const withParty = `wait.${reason}.by`;
  if (isPhrase(withParty)) return piecesOf(withParty, mention(by));
  return piecesOf<Piece | string>("wait.because", t(`wait.${reason}`), mention(by));
}

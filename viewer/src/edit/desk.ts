import type { Triple } from "../engine.ts";
import type { Context } from "../ui/part.ts";
import type { Watched } from "../view-state.ts";
import type { Answer, Draft, Line, Pair, Ref, Request, Sheet } from "./messages.ts";

/** Lines that a panel draws on the site, in colours of its own. */
export interface Marks {
  lines: (Pick<Line, "points" | "arrows"> & { colour: string; onPick?: () => void })[];
}

/** All that a part of the editor may use. */
export interface Desk extends Context {
  readonly isEditing: Watched<boolean>;
  /** Undefined while there is no connection. */
  readonly draft: Watched<Draft | undefined>;
  readonly selected: Watched<Ref[]>;
  /** Of the last thing selected, or of the site if there is none. It is asked for again after each change. */
  readonly sheet: Watched<{ ref: Ref; sheet: Sheet } | undefined>;
  readonly marks: Watched<Marks | undefined>;
  /** Explains a refusal to the user, and selects what the engine says to. */
  send(request: Request): Promise<Answer>;
  /** Has the user choose a file, and gives its name in the scenario. */
  upload(accept: string): Promise<string | undefined>;
  /** Each waits for clicks on the site, and gives undefined if the user gives up. */
  pickPoints(hint: string, count?: number): Promise<Pair[] | undefined>;
  pickThing(hint: string, kind: string): Promise<Ref | undefined>;
  goTo(place: Triple): void;
}

// What the game keeps in the browser. Storage may be forbidden, full or damaged, and none of that may stop a round.

/** Raise it when what is stored changes its meaning. */
const version = 1;

const keyOf = (name: (string | number)[]) => `crossway.game.${version}.${JSON.stringify(name)}`;

/** Anything at all may come back. */
export function recall(name: (string | number)[]): unknown {
  try {
    return JSON.parse(localStorage.getItem(keyOf(name)) ?? "null");
  } catch {
    return null;
  }
}

export function remember(name: (string | number)[], value: unknown): void {
  try {
    localStorage.setItem(keyOf(name), JSON.stringify(value));
  } catch {
    // It is then forgotten.
  }
}

export const membersOf = (value: unknown) => Object(value) as Record<string, unknown>;

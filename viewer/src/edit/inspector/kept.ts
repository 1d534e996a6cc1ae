// Showing a list again without making it again, so that focus, scrolling and typing go on undisturbed.

/** Gives `parent` these children, and moves none that is already in its place. */
export function arrange(parent: Element, children: Element[]): void {
  const wanted = new Set(children);
  for (const child of [...parent.children]) if (!wanted.has(child)) child.remove();
  for (const [i, child] of children.entries()) {
    const there = parent.children.item(i);
    if (there !== child) parent.insertBefore(child, there);
  }
}

/** Things by key, which last for as long as each round asks for them. */
export class Kept<Thing> {
  private last = new Map<string, Thing>();
  private next = new Map<string, Thing>();

  get(key: string, makeOne: () => Thing): Thing {
    let free = key;
    while (this.next.has(free)) free += "+";
    const thing = this.last.get(free) ?? makeOne();
    this.next.set(free, thing);
    return thing;
  }

  endRound(): void {
    [this.last, this.next] = [this.next, new Map<string, Thing>()];
  }
}

import type { Phrase } from "./language.ts";

export interface Shortcut {
  /** As `KeyboardEvent.key` gives it, in lower case if it is a letter. */
  key: string;
  does: Phrase;
  action: () => void;
}

const keyNames: Record<string, string> = { " ": "Space", Escape: "Esc" };
export const nameOfKey = (key: string) => keyNames[key] ?? key.toUpperCase();

const textFields = "textarea, input:not([type=checkbox], [type=radio], [type=range], [type=file])";

/** Whether the control that has the focus makes its own use of this key. */
function isTaken({ key, target }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if (target.matches(textFields)) return true;
  if (target.closest("dialog")) return key !== "?";
  return key === " " && target.matches("button, select, [type=checkbox]");
}

/** Once a control has been worked by mouse or finger, the keys are for the whole page again. */
function releaseAfterPointer(): void {
  let byPointer = false;
  const release = (controls: string) => () => {
    const focused = document.activeElement;
    if (byPointer && focused instanceof HTMLElement && focused.matches(controls) && !focused.matches(textFields))
      focused.blur();
  };
  addEventListener("pointerdown", () => (byPointer = true), true);
  addEventListener("keydown", () => (byPointer = false), true);
  addEventListener("click", release("button, input"));
  addEventListener("change", release("select, input"));
}

/** The keys of the whole page. The help sheet lists whatever is added here. */
export class Shortcuts {
  readonly all: Shortcut[] = [];

  constructor() {
    addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey || isTaken(event)) return;
      const pressed = event.key.length === 1 ? event.key.toLowerCase() : event.key;
      const shortcut = this.all.find(({ key }) => key === pressed);
      if (!shortcut) return;
      event.preventDefault();
      shortcut.action();
    });
    releaseAfterPointer();
  }

  add(key: string, does: Phrase, action: () => void): void {
    this.all.push({ key, does, action });
  }

  /** Has a key press a button, and names the key in the button's tip. */
  press(key: string, does: Phrase, button: HTMLButtonElement): HTMLButtonElement {
    button.dataset.key = nameOfKey(key);
    button.ariaKeyShortcuts = nameOfKey(key);
    if (button.title) button.title += ` (${nameOfKey(key)})`;
    this.add(key, does, () => {
      button.click();
    });
    return button;
  }
}

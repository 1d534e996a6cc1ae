/** An element of index.html. */
export function element<Type extends HTMLElement>(id: string, type: new () => Type): Type {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`The page has no ${type.name} called ${id}`);
  return found;
}

/** Whatever `text` holds is shown as text, never as markup. */
export function setText(id: string, text: string): void {
  const target = element(id, HTMLElement);
  if (target.textContent !== text) target.textContent = text;
}

/** Calls `action` when the button is pressed, or its key. */
export function onPress(id: string, key: string, action: () => void): void {
  const button = element(id, HTMLButtonElement);
  button.addEventListener("click", action);
  addEventListener("keydown", (event) => {
    if (event.key !== key || event.ctrlKey || event.metaKey || event.altKey) return;
    // The space bar already presses a button that was reached by keyboard.
    if (key === " " && event.target instanceof HTMLButtonElement) return;
    event.preventDefault();
    button.click();
  });
  // After a click the keys are for the whole page again.
  button.addEventListener("pointerup", () => {
    button.blur();
  });
}

/** What is wrong with the layout: cards off the screen or on one another, and controls that cannot be reached. */
export function faultsInLayout(): string[] {
  const cards = [...document.querySelectorAll(".card, .grip")].filter((card) => card.checkVisibility());
  const faults = cards.flatMap((card, i) => {
    const a = card.getBoundingClientRect();
    const touched = cards.slice(0, i).filter((other) => {
      const b = other.getBoundingClientRect();
      return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    });
    const isOff = a.left < 0 || a.top < 0 || a.right > innerWidth || a.bottom > innerHeight;
    return [...touched.map(({ id }) => `${card.id} is on ${id}`), ...(isOff ? [`${card.id} is off the screen`] : [])];
  });
  for (const button of document.querySelectorAll("#rail button, #dock button, #drive-bar button, .grip")) {
    if (document.body.matches(".driving") !== !!button.closest("#cockpit")) continue;
    // The editor puts away Drive and Focus, and is not offered on a narrow page.
    if (button.matches(innerWidth < 900 ? "#edit" : ".editing :is(#drive, #cameras :disabled)")) continue;
    const { x, y, width, height } = button.getBoundingClientRect();
    const isReached = button.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    if (!isReached || Math.min(width, height) < 32) faults.push(`${button.ariaLabel ?? ""} is hard to press`);
  }
  return faults;
}

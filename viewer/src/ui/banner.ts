import { element, setShown, setText } from "../dom.ts";

let hasEngine = true;

/** Says why nothing moves, and disables the controls that need an engine. With no message, it undoes both. */
export function showBanner(message: string | undefined, mood: "trouble" | "waiting" = "trouble"): void {
  if (hasEngine && message === undefined) return;
  hasEngine = message === undefined;
  const banner = element("banner", HTMLElement);
  setShown(banner, !hasEngine);
  setText(banner, message ?? "");
  banner.className = mood;
  for (const controls of document.querySelectorAll<HTMLFieldSetElement>(".needs-engine"))
    controls.disabled = !hasEngine;
}

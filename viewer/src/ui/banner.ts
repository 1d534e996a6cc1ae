import { element, setShown, setText } from "../dom.ts";

let hasEngine = true;
let isLocked = false;

function enableControls(): void {
  for (const controls of document.querySelectorAll<HTMLFieldSetElement>(".needs-engine"))
    controls.disabled = !hasEngine || isLocked;
}

/** For a view-only link: the controls that send commands stay disabled, and go on showing their values. */
export function lockControls(locks: boolean): void {
  isLocked = locks;
  enableControls();
}

/** Says why nothing moves, and disables the controls that need an engine. With no message, it undoes both. */
export function showBanner(message: string | undefined, mood: "trouble" | "waiting" = "trouble"): void {
  if (hasEngine && message === undefined) return;
  hasEngine = message === undefined;
  const banner = element("banner", HTMLElement);
  setShown(banner, !hasEngine);
  setText(banner, message ?? "");
  banner.className = mood;
  enableControls();
}

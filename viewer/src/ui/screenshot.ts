import { make } from "../dom.ts";
import { iconButton } from "./controls.ts";
import type { Context, Part } from "./part.ts";

/** Long enough for the browser to have begun saving. */
const keptMs = 60_000;

/** The button that saves the picture, without the panels, as NAME-SECONDS.png. */
export function screenshotButton({ actions, shortcuts }: Context): Part {
  let download = "crossway.png";
  async function save(): Promise<void> {
    const href = URL.createObjectURL(await actions.screenshot());
    make("a", { href, download }).click();
    setTimeout(() => {
      URL.revokeObjectURL(href);
    }, keptMs);
  }
  const root = iconButton("screenshot", "screenshot", () => void save());
  return {
    root: shortcuts.press("p", "screenshot", root),
    show({ name }, { time }) {
      const words = name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["crossway"];
      download = `${words.join("-")}-${Math.floor(time)}s.png`;
    },
  };
}

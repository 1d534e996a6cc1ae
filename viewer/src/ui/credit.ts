import { make, setShown, setText } from "../dom.ts";
import type { Site } from "../engine.ts";
import type { Part } from "./part.ts";

/** Whose map the site was made from. It stays when the panels are hidden. */
export class Credit implements Part {
  readonly root = make("a", {
    id: "credit",
    href: "https://www.openstreetmap.org/copyright",
    target: "_blank",
    rel: "noopener noreferrer",
    hidden: true,
  });

  visit({ credit = "" }: Site): void {
    setText(this.root, credit);
    setShown(this.root, credit !== "");
  }
}

import { make, setShown } from "../dom.ts";
import type { Site } from "../engine.ts";
import { saying } from "../ui/language.ts";
import type { Part } from "../ui/part.ts";

/** Says that an exported page lacks some of its scenario. It stays when the panels are hidden. */
export class LeftOut implements Part {
  readonly root = saying(make("p", { id: "left-out", role: "note", hidden: true }), "leftOut");

  visit({ rigidBodies }: Site): void {
    setShown(this.root, rigidBodies === "leftOut");
  }
}

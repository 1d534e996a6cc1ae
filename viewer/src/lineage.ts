// An edit gives a new site of the same lineage, in which what the user was looking at goes on.

import type { Site } from "./engine.ts";
import type { Selection } from "./view-state.ts";

export const isEditOf = (site: Site, earlier: Site | undefined): earlier is Site =>
  site.lineage !== undefined && site.lineage === earlier?.lineage;

/** The same thing after an edit, if it is still there. Serials stay as they are, but places in the site's lists shift. */
export function carried(selection: Selection | undefined, earlier: Site, site: Site): Selection | undefined {
  if (selection?.kind !== "car" && selection?.kind !== "junction") return selection;
  const list = selection.kind === "car" ? "cars" : "junctions";
  const name = earlier[list]?.[selection.id]?.name;
  const id = site[list]?.findIndex((each) => each.name === name) ?? -1;
  if (id < 0) return undefined;
  return id === selection.id ? selection : { ...selection, id };
}

export function areSameBytes(a: ArrayBuffer, b: ArrayBuffer | undefined): boolean {
  if (a.byteLength !== b?.byteLength) return false;
  // A binary glTF file is a whole number of words.
  const [ours, theirs] = [new Int32Array(a), new Int32Array(b)];
  for (let i = 0; i < ours.length; i++) if (ours[i] !== theirs[i]) return false;
  return true;
}

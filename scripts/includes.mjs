import fs from "node:fs";
import path from "node:path";

const texts = new Map();

/** A file's text as it was when first asked for, unless `fresh`. */
export function textOf(file, fresh = false) {
  if (fresh || !texts.has(file)) texts.set(file, fs.readFileSync(file, "utf8"));
  return texts.get(file);
}

/** A file and every header of the project that it can reach, whatever the conditions around an include. */
export function withHeaders(file, folders, found = new Set()) {
  found.add(file);
  for (const [, name] of textOf(file).matchAll(/^\s*#\s*(?:include|embed)\s*"([^"]+)"/gm)) {
    const places = [path.dirname(file), ...folders].map((folder) => path.resolve(folder, name));
    const header = places.find((place) => texts.has(place) || fs.existsSync(place));
    if (header && !found.has(header)) withHeaders(header, folders, found);
  }
  return found;
}

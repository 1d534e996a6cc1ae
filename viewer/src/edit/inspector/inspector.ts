import { make, setShown, setText } from "../../dom.ts";
import { button } from "../../ui/controls.ts";
import { icon } from "../../ui/icons.ts";
import { language } from "../../ui/language.ts";
import type { Desk } from "../desk.ts";
import type { Ref } from "../messages.ts";
import { word } from "../words.ts";
import { Page } from "./page.ts";

const isSame = (a: Ref | undefined, b: Ref) => a?.kind === b.kind && a.id === b.id && a.part === b.part;

/** Shows the sheet of whatever is selected, and sends what the user changes in it. */
export function inspector(desk: Desk): HTMLElement {
  let page: Page | undefined;
  /** The sheets that links were followed from, and the one that the last link or step back leads to. */
  let trail: Ref[] = [];
  let awaited: Ref | undefined;

  const open = (ref: Ref) => {
    awaited = ref;
    desk.selected.value = ref.kind === "site" ? [] : [ref];
  };
  const follow = (ref: Ref) => {
    if (!page || isSame(page.ref, ref)) return;
    trail.push(page.ref);
    open(ref);
  };
  // Whatever has no handle is reached from the site's sheet, so that is where the trail starts.
  const back = button(() => {
    open(trail.pop() ?? { kind: "site", id: "" });
  }, icon("chevron"));
  back.className = "square back";
  const [title, id, body] = [make("span"), make("span", "id"), make("div", "body")];
  const header = make("header", {}, back, make("h2", {}, title, " ", id));
  const root = make("section", { id: "edit-inspector", className: "card sheet" }, header, body);

  const show = () => {
    const now = desk.sheet.value;
    setShown(root, now !== undefined);
    if (!now) return;
    if (!page || !isSame(page.ref, now.ref)) {
      if (!isSame(awaited, now.ref)) trail = [];
      awaited = undefined;
      page = new Page(desk, now.ref, follow);
      body.replaceChildren(page.root);
      body.scrollTop = 0;
    }
    setText(title, word(now.sheet.title));
    setText(id, now.ref.id.startsWith("#") ? "" : now.ref.id);
    setShown(back, trail.length > 0 || now.ref.kind !== "site");
    page.show(now.sheet);
  };
  desk.sheet.watch(show);
  desk.draft.watch((draft) => (body.inert = draft === undefined));
  language.watch(() => {
    root.ariaLabel = word("Properties");
    back.title = back.ariaLabel = word("Back");
    [awaited, page] = [page?.ref, undefined];
    show();
  });
  return root;
}

import { make, setText } from "../../dom.ts";
import { button } from "../../ui/controls.ts";
import { icon } from "../../ui/icons.ts";
import { language } from "../../ui/language.ts";
import type { Desk } from "../desk.ts";
import type { Finding } from "../messages.ts";
import { word } from "../words.ts";
import { arrange, Kept } from "./kept.ts";

/** An imported city may have thousands. */
const mostListed = 200;

function item(desk: Desk, { message, place, ref }: Finding): HTMLElement {
  const go = () => {
    if (place) desk.goTo(place);
    if (ref) desk.selected.value = [ref];
  };
  return make("li", {}, (place ?? ref) ? button(go, message) : make("p", {}, message));
}

/** What `crossway check` would report. A click on one goes to its place and selects the thing. */
export function findingsList(desk: Desk): HTMLElement {
  const [title, count, list, more] = [make("span"), make("output", "count"), make("ul"), make("li", "note")];
  const summary = make("summary", {}, title, count, icon("chevron"));
  const root = make("details", { id: "edit-findings", className: "card", open: true }, summary, list);
  const items = new Kept<HTMLElement>();
  const show = () => {
    const findings = desk.draft.value?.findings ?? [];
    root.hidden = desk.draft.value === undefined;
    root.classList.toggle("clear", findings.length === 0);
    setText(title, word(findings.length > 0 ? "Problems" : "No problems found"));
    setText(count, String(findings.length));
    setText(more, `+ ${findings.length - mostListed}`);
    list.ariaLabel = word("Problems");
    const listed = findings.slice(0, mostListed).map((each) => items.get(JSON.stringify(each), () => item(desk, each)));
    arrange(list, findings.length > mostListed ? [...listed, more] : listed);
    items.endRound();
  };
  desk.draft.watch(show);
  language.watch(show);
  return root;
}

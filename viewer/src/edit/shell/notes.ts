import { make, setShown, setText } from "../../dom.ts";
import { button, iconButton } from "../../ui/controls.ts";
import { language } from "../../ui/language.ts";
import type { Board } from "../canvas/board.ts";
import type { EditDesk } from "../edit-desk.ts";
import { word } from "../words.ts";
import { worded } from "./wording.ts";

function refusalCard(desk: EditDesk): HTMLElement {
  const message = make("p", { className: "message", role: "alert" });
  const showMe = button(() => {
    const place = desk.refusal.value?.place;
    if (place) desk.goTo(place);
  }, worded("Show me"));
  showMe.className = "show-me";
  const close = iconButton("close", "close", () => (desk.refusal.value = undefined));
  const root = make("div", { id: "edit-refusal", className: "card" }, message, showMe, close);
  desk.refusal.watch((refusal) => {
    setShown(root, refusal !== undefined);
    setShown(showMe, refusal?.place !== undefined);
    setText(message, word(refusal?.message ?? ""));
  });
  return root;
}

function asideCard(desk: EditDesk): HTMLElement {
  const message = make("p", { className: "message", role: "status" });
  const close = iconButton("close", "close", () => (desk.aside.value = undefined));
  const root = make("div", { id: "edit-aside", className: "card" }, message, close);
  desk.aside.watch((aside) => {
    setShown(root, aside !== undefined);
    setText(message, aside ?? "");
  });
  return root;
}

/** What to do next, and why the last edit was refused or what else it did. */
export function notes(desk: EditDesk, board: Board): HTMLElement {
  const hint = make("p", { id: "edit-hint", className: "card", role: "status" });
  const show = () => {
    setText(hint, word(desk.draft.value ? board.hint.value : "Waiting for the engine…"));
  };
  for (const each of [board.hint, desk.draft, language]) each.watch(show);
  const root = make("div", { id: "edit-notes" }, refusalCard(desk), asideCard(desk), hint);
  desk.pending.watch((count) => (root.ariaBusy = String(count > 0)));
  return root;
}

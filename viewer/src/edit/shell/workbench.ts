import { make } from "../../dom.ts";
import { button } from "../../ui/controls.ts";
import type { Context } from "../../ui/part.ts";
import { Board } from "../canvas/board.ts";
import { EditDesk } from "../edit-desk.ts";
import { fileBar } from "../files/bar.ts";
import { findingsList } from "../inspector/findings.ts";
import { inspector } from "../inspector/inspector.ts";
import { RemoteEditLink } from "../link.ts";
import { planButton } from "../plan.ts";
import { signalPanel } from "../signals/panel.ts";
import { toolIcon } from "./icons.ts";
import { keysFor } from "./keys.ts";
import { notes } from "./notes.ts";
import { palette } from "./palette.ts";
import { titled } from "./wording.ts";

/** Of the ground that an empty site opens on. */
const emptyRadius = 120;

function history(desk: EditDesk): HTMLElement[] {
  const steps = [
    { op: "undo", name: "Undo", key: "Ctrl+Z", can: "canUndo" },
    { op: "redo", name: "Redo", key: "Ctrl+Y", can: "canRedo" },
  ] as const;
  return steps.map(({ op, name, key, can }) => {
    const made = button(() => void desk.send({ op }), toolIcon(op));
    made.className = "square";
    desk.draft.watch((draft) => (made.disabled = !draft?.[can]));
    return titled(made, name, key);
  });
}

/** Puts the editor together in `root`. It is connected, and listens, only while the page is editing. */
export function setUpWorkbench(context: Context, root: HTMLElement): void {
  const desk = new EditDesk(context, new RemoteEditLink());
  const board = new Board(desk);
  const onKey = keysFor(desk, board);
  root.append(
    make(
      "div",
      { id: "edit-bar" },
      make("div", "card", fileBar(desk)),
      make("div", "card", ...history(desk)),
      make("div", "card", planButton(desk)),
    ),
    palette(desk, board),
    make("div", { id: "edit-side" }, signalPanel(desk), inspector(desk), findingsList(desk)),
    notes(desk, board),
    board.box,
    board.label,
  );

  let session: AbortController | undefined;
  let isFirstDraft = true;
  desk.draft.watch((draft) => {
    if (!draft || !isFirstDraft) return;
    isFirstDraft = false;
    const { handles, lines } = draft.outline;
    if (handles.length + lines.length === 0) context.actions.easel().frame([0, 0, 0], emptyRadius);
  });
  desk.isEditing.watch((isEditing) => {
    session?.abort();
    if (!isEditing) {
      desk.close();
      return;
    }
    session = new AbortController();
    board.start(session.signal);
    addEventListener("keydown", onKey, { signal: session.signal, capture: true });
    desk.open();
  });
}

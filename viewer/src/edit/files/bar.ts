import { make, setShown, setText } from "../../dom.ts";
import { button } from "../../ui/controls.ts";
import { language } from "../../ui/language.ts";
import type { Desk } from "../desk.ts";
import type { FileState } from "../messages.ts";
import { word } from "../words.ts";

function worded<Target extends HTMLElement>(target: Target, english: string): Target {
  language.watch(() => {
    setText(target, word(english));
  });
  return target;
}

const action = (english: string, onPress: () => void) => worded(button(onPress), english);

const note = (className: string, role: string, english: string, ...more: HTMLElement[]) =>
  make("div", { className: `file-note ${className}`, role, hidden: true }, worded(make("p"), english), ...more);

/** Asks for a name, and stays until the scenario is saved under one or the user gives up. */
function nameForm(desk: Desk) {
  const input = make("input", { type: "text", required: true, spellcheck: false, autocomplete: "off" });
  const folder = make("p", "note");
  const close = () => {
    setShown(root, false);
  };
  const root = make(
    "form",
    { className: "file-note", hidden: true },
    make("label", {}, worded(make("span"), "File name"), input),
    folder,
    worded(make("button", { type: "submit" }), "Save file"),
    action("Cancel", close),
  );
  root.addEventListener("submit", (event) => {
    event.preventDefault();
    void desk.send({ op: "save", name: input.value }).then(({ refusal }) => {
      if (!refusal) close();
    });
  });
  root.addEventListener("keydown", (event) => {
    // What is typed here is no shortcut.
    event.stopPropagation();
    if (event.key === "Escape") close();
  });
  const open = (file: FileState) => {
    if (root.hidden) input.value = file.name.replace(/\.[^.]*$/, "");
    setText(folder, file.folder);
    setShown(root, true);
    input.focus();
    input.select();
  };
  return { root, open, close };
}

/** The scenario's file: its name, saving it, and whatever the user must know or decide about it. */
export function fileBar(desk: Desk): HTMLElement {
  const form = nameForm(desk);
  const sending = (op: string) => () => {
    form.close();
    void desk.send({ op });
  };
  const saveAs = () => {
    if (desk.draft.value) form.open(desk.draft.value.file);
  };
  const save = () => {
    (desk.draft.value?.file.needsName ? saveAs : sending("save"))();
  };

  const name = make("strong", "file-name");
  const unsaved = worded(make("span", "file-unsaved"), "Unsaved");
  const saveButton = Object.assign(action("Save", save), { title: "Ctrl+S", ariaKeyShortcuts: "Control+S" });
  const revert = action("Revert", sending("revert"));
  const buttons = make("fieldset", {}, action("New", sending("new")), saveButton, action("Save as", saveAs), revert);
  const recovered = note("recovered", "status", "Your unsaved edits were recovered. Save them, or revert.");
  const conflict = note(
    "conflict",
    "alert",
    "The file has changed on disk, and you have unsaved edits.",
    action("Keep mine", sending("keep")),
    action("Load from disk", sending("revert")),
  );
  const cause = make("p", "message");
  const trouble = make("div", { className: "file-note trouble", role: "alert", hidden: true }, cause);

  desk.draft.watch((draft) => {
    buttons.disabled = !draft;
    setShown(conflict, draft?.file.hasConflict ?? false);
    if (!draft) return;
    const { file } = draft;
    setText(name, file.name);
    name.title = file.folder;
    revert.disabled = !file.isDirty && !file.hasConflict;
    setShown(unsaved, file.isDirty);
    setShown(recovered, file.isRecovered);
    setShown(trouble, file.trouble !== undefined);
    setText(cause, file.trouble ?? "");
  });
  desk.isEditing.watch(form.close);
  const onKey = (event: KeyboardEvent) => {
    if (!desk.isEditing.value || !(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "s") return;
    event.preventDefault();
    // A field sends what was typed in it when it is left, which must come before the save.
    if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
    (event.shiftKey ? saveAs : save)();
  };
  addEventListener("keydown", onKey, true);

  const row = make("div", "file-row", name, unsaved, buttons);
  return make("div", "file-bar", row, form.root, conflict, recovered, trouble);
}

import { make, setShown } from "../dom.ts";
import type { Site } from "../engine.ts";
import { button } from "../ui/controls.ts";
import { named, say, saying } from "../ui/language.ts";
import type { Context, Part } from "../ui/part.ts";
import { editingHelp } from "./shell/help.ts";
import { toolIcon } from "./shell/icons.ts";
import { setUpWorkbench } from "./shell/workbench.ts";

/** The Edit button. The editor itself is not made until it is first pressed. */
export class Editor implements Part {
  readonly root = make("div", { id: "edit-switch", className: "card", hidden: true });
  /** Holds the editor's panels. */
  readonly bench = make("div", { id: "editor", hidden: true });
  readonly help = editingHelp();
  private readonly context: Context;
  private isWanted = new URLSearchParams(location.search).has("edit");

  constructor(context: Context) {
    const { state, shortcuts } = context;
    this.context = context;
    const label = say("edit");
    const flip = button(() => {
      if (!this.root.hidden && state.driving.value === undefined) this.switch(!state.editing.value);
    });
    flip.id = "edit";
    flip.append(toolIcon("pencil"), label);
    this.root.append(shortcuts.press("b", "help.edit", named(flip, "edit")));
    state.editing.watch((isEditing) => {
      saying(label, isEditing ? "edit.done" : "edit");
      named(flip, isEditing ? "edit.done" : "edit");
      document.body.classList.toggle("editing", isEditing);
      setShown(this.bench, isEditing);
    });
  }

  visit(site: Site): void {
    const { editing } = this.context.state;
    const isEditable = site.editable ?? false;
    for (const each of [this.root, this.help]) setShown(each, isEditable);
    this.switch(isEditable && (editing.value || this.isWanted));
    this.isWanted = false;
  }

  private switch(isOn: boolean): void {
    const { camera, selection, editing } = this.context.state;
    if (isOn && !editing.value) {
      selection.value = undefined;
      if (camera.value !== "top") camera.value = "orbit";
      if (!this.bench.hasChildNodes()) setUpWorkbench(this.context, this.bench);
    }
    editing.value = isOn;
  }
}

import { make, setShown } from "../dom.ts";
import { button } from "../ui/controls.ts";
import type { Desk } from "./desk.ts";
import type { Pair } from "./messages.ts";
import { worded } from "./shell/wording.ts";
import { word } from "./words.ts";

const ref = { kind: "plan", id: "" };

/** Asks how far apart two points truly are, and stays until the engine takes the answer or the user gives up. */
function distanceDialog(desk: Desk) {
  let points: Pair[] = [];
  const input = make("input", { type: "number", min: "0.01", step: "any", required: true });
  const close = () => {
    root.close();
  };
  const form = make(
    "form",
    "body",
    make("label", {}, worded("True distance between the two points, in metres"), input),
    make("div", {}, worded("Cancel", button(close)), worded("Scale the plan", make("button", { type: "submit" }))),
  );
  const root = make("dialog", { id: "plan-distance", className: "card sheet" }, form);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    void desk.send({ op: "calibrate", ref, points, distance: input.valueAsNumber }).then(({ refusal }) => {
      if (!refusal) close();
    });
  });
  const open = (picked: Pair[]) => {
    [points, input.value, root.ariaLabel] = [picked, "", word("Scale the plan")];
    root.showModal();
  };
  return { root, open };
}

/** Has the user choose a picture to trace over, and scale it by two points. */
export function planButton(desk: Desk): HTMLElement {
  const dialog = distanceDialog(desk);
  const choose = async () => {
    const file = await desk.upload(".png,.jpg,.jpeg,.webp");
    if (file !== undefined) await desk.send({ op: "add", ref, file });
  };
  const measure = async () => {
    const points = await desk.pickPoints(word("Click two points on the plan whose distance you know"), 2);
    if (points) dialog.open(points);
  };
  const [upload, scale] = [button(() => void choose()), button(() => void measure())];
  const buttons = make("fieldset", {}, worded("Site plan", upload), worded("Scale by two points", scale));
  desk.draft.watch((draft) => {
    buttons.disabled = !draft;
    setShown(scale, draft?.outline.handles.some((handle) => handle.ref.kind === ref.kind) ?? false);
  });
  return make("div", "plan-buttons", buttons, dialog.root);
}

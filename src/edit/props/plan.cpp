#include <cmath>

#include "core/dressing.hpp"
#include "edit/props/fields.hpp"
#include "edit/props/figure.hpp"
#include "edit/props/kinds.hpp"

namespace crossway::edit::props {
namespace {

KeyPath plan_path() { return KeyPath("view") / "plan"; }
Entry plan_entry(const Model& model) { return {.ref = Ref{.kind = "plan"}, .keys = model.document.get(plan_path())}; }

const SitePlan* find_plan(const Model& model) {
  const auto& dressing = model.scenario->dressing;
  return dressing && dressing->plan ? &*dressing->plan : nullptr;
}

const SitePlan& plan_of(const Model& model) {
  const SitePlan* plan = find_plan(model);
  if (plan == nullptr) refuse("there is no site plan", "choose a picture for it first");
  return *plan;
}

/// The first point stays where it is, and the second comes to be at the true distance from it.
void calibrate(Value& keys, const SitePlan& plan, const Value& request) {
  const std::vector<Vec2> points = request["points"].points();
  if (points.size() != 2 || distance(points[0], points[1]) < 0.01) {
    refuse("a plan is scaled by two points that are apart", "click both ends of something whose length you know");
  }
  const double metres = request["distance"].number();
  if (metres <= 0) refuse("the true distance must be above 0", "type it in metres");
  const double factor = metres / distance(points[0], points[1]);
  keys.put("width", rounded(plan.width * factor)).put("position", points[0] + ((plan.position - points[0]) * factor));
}

void delete_plan(Document& document) {
  document.erase(plan_path());
  const Value& view = document.get(KeyPath("view"));
  if (view.is_table() && view.members().empty()) document.erase(KeyPath("view"));
}

}  // namespace

void outline_plan(const Model& model, Outline& outline) {
  const SitePlan* plan = find_plan(model);
  if (plan == nullptr) return;
  const Ref ref{.kind = "plan"};
  // It has no footprint, which would take every click that misses what is drawn on it.
  outline.handles.push_back({.ref = ref,
                             .role = "plan",
                             .at = model.on_ground(plan->position),
                             .angle = std::atan2(plan->axis.y, plan->axis.x),
                             .scales = true});
  outline.lines.push_back(
      line_through(model, ref, {plan->at(0, 0), plan->at(1, 0), plan->at(1, 1), plan->at(0, 1)}, true));
}

Sheet inspect_plan(const Model& model) {
  const SitePlan& plan = plan_of(model);
  const Entry entry = plan_entry(model);
  const Group picture{.fields = {{.key = "file", .label = "File", .type = "note", .value = entry.keys["file"]},
                                 number_field(entry, "width", "Width", plan.width, "m", {.from = 1, .to = 1e5}),
                                 number_field(entry, "opacity", "Opacity", plan.opacity, "", {.from = 0, .to = 1})},
                      .buttons = {{.label = "Remove the plan", .request = Value::table({{"op", "delete"}})}}};
  return {.title = "Site plan", .groups = {picture, place_group(entry)}};
}

std::optional<Ref> edit_plan(const Edit& edit) {
  Entry entry = plan_entry(*edit.before);
  if (edit.op == "add") {
    // A new picture takes the place of the last, as it is likely to be of the same site.
    entry.keys.put("file", edit.request["file"].text());
    if (!edit.request["at"].is_nothing()) entry.keys.put("position", edit.request["at"].point());
    edit.document->set(plan_path(), entry.keys);
    return entry.ref;
  }
  const SitePlan& plan = plan_of(*edit.before);
  if (edit.op == "delete") {
    delete_plan(*edit.document);
    return std::nullopt;
  }
  if (edit.op == "duplicate") edit.refuse_op();
  if (edit.op == "calibrate") {
    calibrate(entry.keys, plan, edit.request);
  } else if (edit.op == "scale") {
    entry.keys.put("width", rounded(plan.width * factor_of(edit)));
  } else if (const auto to = destination_of(edit, plan.position)) {
    entry.keys.put("position", *to);
  } else {
    change_figure(edit, entry);
  }
  edit.document->set(plan_path(), entry.keys);
  return entry.ref;
}

}  // namespace crossway::edit::props

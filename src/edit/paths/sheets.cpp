#include "edit/paths/ops.hpp"

namespace crossway::edit::paths {
namespace {

Button button(const char* label, const char* op, Value request = Value::table(), std::string picks = {}) {
  return {.label = label, .request = request.put("op", op), .picks = std::move(picks)};
}

/// Adds a thing of `kind`, which `key` ties to `ref`.
Button adder(const char* label, std::string_view kind, const char* key, const Ref& ref, std::string picks = {}) {
  const Value request = Value::table({{"ref", as_value(Ref{.kind = std::string(kind)})}, {key, as_value(ref)}});
  return button(label, "add", request, std::move(picks));
}

Field width_field(std::optional<double> width) {
  return {
      .key = "width", .label = "Width", .value = width ? Value(*width) : Value(), .unit = "m", .least = 1, .most = 200};
}

Field loop_field(const Document& document, const Way& way) {
  return written(document, way.entry(), {.key = "loop", .label = "Closed loop", .type = "flag", .value = false});
}

Button spawn_button(const Way& way, const Ref& ref) {
  return adder(way.is_course() ? "Add cars" : "Add wanderers", "spawner", "on", ref);
}

Sheet point_sheet(const Model& model, const Way& way, std::size_t part) {
  const Point& point = way.points[part];
  const Ref ref = way.part(part);
  const auto own = [&](Field field) {
    field.is_set = !point.written[field.key].is_nothing();
    return field;
  };
  const Group place{.fields = {own({.key = "id", .label = "Name", .type = "text", .value = point.name}),
                               {.key = "x", .label = "East", .value = point.at.x, .unit = "m"},
                               {.key = "y", .label = "North", .value = point.at.y, .unit = "m"},
                               own(width_field(way.width_at(part)))},
                    .buttons = {button("Insert before", "insert", Value::table({{"side", "before"}})),
                                button("Insert after", "insert", Value::table({{"side", "after"}})),
                                button("Delete point", "delete")}};
  Group branches{.title = "Branches",
                 .fields = {own({.key = "branch_ratio",
                                 .label = "Branch ratio",
                                 .value = point.written["branch_ratio"].number_or(0.5),
                                 .least = 0,
                                 .most = 1})},
                 .buttons = {adder("Draw a branch", way.ref.kind, "from", ref, "points"),
                             button("Join to another point", "link", Value::table(), way.ref.kind)}};
  if (const std::vector<std::string> names = point.branches(); !names.empty()) {
    branches.fields.push_back(own(
        {.key = "branches", .label = "Leads to", .type = "choices", .value = Value::list_of(names), .options = names}));
  }
  Group whole{.title = way.is_course() ? "Course" : "Footpath",
              .fields = {loop_field(model.document, way)},
              .buttons = {spawn_button(way, ref)},
              .links = {{.label = way.name, .ref = way.ref}}};
  if (!way.is_course()) {
    whole.buttons.push_back(adder("Send people to a waypoint", "walk", "from", ref, "footpath"));
    if (!model.site->buildings.empty()) {
      whole.buttons.push_back(adder("Send people to a building", "walk", "from", ref, "building"));
    }
  }
  return {.title = way.is_course() ? "Course point" : "Waypoint", .groups = {place, branches, whole}};
}

}  // namespace

Sheet way_sheet(const Model& model, const Ref& ref) {
  const Document& document = model.document;
  const Way way = way_of(document, ref);
  if (ref.part) return point_sheet(model, way, way.part_in(ref));
  Group group{
      .fields = {written(document, way.entry(), {.key = "id", .label = "Name", .type = "text", .value = way.name}),
                 written(document, way.entry(), width_field(way.width)), loop_field(document, way)},
      .buttons = {spawn_button(way, ref),
                  way.points.empty() ? button("Make its points editable", "unpack") : button("Reverse", "reverse"),
                  button("Delete", "delete")}};
  if (way.is_course()) {
    group.fields.push_back(
        written(document, way.entry(), {.key = "smooth", .label = "Curved", .type = "flag", .value = true}));
  }
  return {.title = way.is_course() ? "Course" : "Footpath", .groups = {group}};
}

}  // namespace crossway::edit::paths

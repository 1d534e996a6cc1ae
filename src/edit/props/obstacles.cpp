#include <utility>

#include "edit/props/fields.hpp"
#include "edit/props/figure.hpp"
#include "edit/props/kinds.hpp"

namespace crossway::edit::props {
namespace {

const scenario::Obstacle& obstacle_of(const Model& model, const Entry& entry) {
  return model.scenario->obstacles.at(entry.index);
}

Vec3 size_of(const scenario::Obstacle& obstacle) { return {obstacle.length, obstacle.width, obstacle.height}; }

void outline(const Model& model, const Entry& entry, Outline& outline) {
  const scenario::Obstacle& obstacle = obstacle_of(model, entry);
  outline.handles.push_back({.ref = entry.ref,
                             .role = "prop",
                             .at = model.on_ground(obstacle.position.xy()),
                             .angle = obstacle.angle,
                             .size = size_of(obstacle).xy(),
                             .scales = true});
}

Sheet inspect(const Model& model, const Entry& entry) {
  const scenario::Obstacle& obstacle = obstacle_of(model, entry);
  Group size = size_group(entry, size_of(obstacle), {.from = 0.05, .to = 2000}, {.from = 0.05, .to = 100});
  if (is_round(obstacle.kind)) {
    size.fields.erase(size.fields.begin() + 1);
    size.fields.front().label = "Diameter";
  }
  return {.title = title_of(kObstacleKindNames.at(std::to_underlying(obstacle.kind))),
          .groups = {{.fields = {name_field(model, entry)}}, place_group(entry), std::move(size)}};
}

Ref add(const Edit& edit) {
  const std::string what = edit.request["what"].text_or("block");
  const Value kind = what == "block" ? Value() : Value(what);
  return add_entry(edit, "obstacle", what, Value::table({{"kind", kind}, {"position", edit.request["at"].point()}}));
}

void change(const Edit& edit, Entry& entry) {
  const scenario::Obstacle& obstacle = obstacle_of(*edit.before, entry);
  const auto size = size_after(edit, size_of(obstacle));
  if (!size) {
    change_figure(edit, entry);
    return;
  }
  entry.keys.put("size", is_round(obstacle.kind) ? Value(rounded(size->x)) : Value(size->xy()));
  if (edit.op == "scale") entry.keys.put("height", rounded(size->z));
}

}  // namespace

Kind obstacle_kind() {
  return {.section = "obstacle", .outline = outline, .inspect = inspect, .add = add, .change = change};
}

}  // namespace crossway::edit::props

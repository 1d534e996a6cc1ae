// A building is an outline, a rectangle, or the user's own model, which may as well be a statue or a kiosk.

#include <algorithm>
#include <cmath>

#include "edit/props/fields.hpp"
#include "edit/props/figure.hpp"
#include "edit/props/kinds.hpp"

namespace crossway::edit::props {
namespace {

constexpr Vec2 kUsualSize{20, 12};
constexpr Span kHeights{.from = 1, .to = 1000};
constexpr double kShortestWall = 0.5;

std::vector<Vec2> corners_of(const Model& model, const Entry& entry) {
  const std::vector<Vec3>& outline = model.scenario->buildings.at(entry.index).outline;
  std::vector<Vec2> corners(outline.size());
  std::ranges::transform(outline, corners.begin(), &Vec3::xy);
  return corners;
}

/// Only the height means anything for an outline.
Vec3 size_of(const Model& model, const Entry& entry) {
  const std::vector<Vec2> corners = corners_of(model, entry);
  return {distance(corners.at(0), corners.at(1)), distance(corners.at(1), corners.at(2)),
          model.scenario->buildings.at(entry.index).height};
}

void outline(const Model& model, const Entry& entry, Outline& outline) {
  outline.handles.push_back({.ref = entry.ref,
                             .role = "building",
                             .at = model.on_ground(middle_of(entry.keys)),
                             .angle = angle_of(entry.keys),
                             .size = entry.has("outline") ? std::nullopt : std::optional(size_of(model, entry).xy()),
                             .scales = true});
  if (!entry.has("model")) outline_corners(model, entry.ref, corners_of(model, entry), true, outline);
}

Sheet inspect(const Model& model, const Entry& entry) {
  Group own{.fields = {name_field(model, entry)}};
  Group size = size_group(entry, size_of(model, entry), {.from = 0.2, .to = 2000}, kHeights);
  if (entry.has("outline")) size.fields.erase(size.fields.begin(), size.fields.end() - 1);
  if (entry.has("model")) {
    own.fields.push_back({.key = "model", .label = "File", .type = "note", .value = entry.keys["model"]});
    if (!entry.has("size") && !entry.has("height")) {
      size.fields.push_back(
          number_field(entry, "scale", "Scale", entry.keys["scale"].number_or(1), "×", {.from = 0.001, .to = 1000}));
    }
    size.buttons.push_back({.label = "Back to its own size", .request = Value::table({{"op", "own_size"}})});
  }
  return {.title = entry.has("model") ? "Your model" : "Building", .groups = {own, place_group(entry), size}};
}

Ref add(const Edit& edit) {
  const Value& request = edit.request;
  if (!request["file"].is_nothing()) {
    return add_entry(edit, "building", "model",
                     Value::table({{"model", request["file"].text()}, {"position", request["at"].point()}}));
  }
  if (request["points"].is_nothing()) {
    return add_entry(edit, "building", "building",
                     Value::table({{"position", request["at"].point()}, {"size", kUsualSize}}));
  }
  std::vector<Vec2> points = request["points"].points();
  if (points.size() > 1 && points.front() == points.back()) points.pop_back();
  if (points.empty()) refuse("a building needs a place", "click its corners");
  if (points.size() > 2)
    return add_entry(edit, "building", "building", Value::table({{"outline", Value::list_of(points)}}));
  // Two points are opposite corners.
  const Vec2 span = points.back() - points.front();
  const Vec2 size = points.size() == 1 ? kUsualSize : Vec2{std::abs(span.x), std::abs(span.y)};
  if (std::min(size.x, size.y) < kShortestWall) {
    refuse("a building needs more than one wall", "click three or more corners, or two that are diagonally opposite");
  }
  return add_entry(edit, "building", "building",
                   Value::table({{"position", points.front() + (span * 0.5)}, {"size", size}}));
}

/// The corner across from it stays, and it is still a rectangle.
void drag_corner(Value& keys, Vec2 fixed, Vec2 to) {
  const Vec2 axis = towards(angle_of(keys));
  keys.put("position", put_at(keys["position"], (fixed + to) * 0.5));
  keys.put("size", Vec2{std::max(std::abs(dot(axis, to - fixed)), kShortestWall),
                        std::max(std::abs(cross(axis, to - fixed)), kShortestWall)});
}

void change_rectangle(const Edit& edit, Entry& entry) {
  Value& keys = entry.keys;
  const std::vector<Vec2> corners = corners_of(*edit.before, entry);
  if (edit.op == "insert" || edit.op == "delete") {
    Value points;
    for (const Vec2 corner : corners) points.list().push_back(put_at(keys["position"], corner));
    keys.put("outline", points).put("position", {}).put("size", {}).put("angle_deg", {});
    change_figure(edit, entry);
  } else if (const auto size = size_after(edit, size_of(*edit.before, entry))) {
    keys.put("size", size->xy());
  } else if (entry.ref.part && edit.op == "move") {
    const std::size_t part = Value(*entry.ref.part).index(corners.size());
    drag_corner(keys, corners[(part + 2) % corners.size()], destination_of(edit, corners[part]).value_or(Vec2()));
  } else {
    Entry whole{.ref = {.kind = entry.ref.kind}, .keys = keys};
    change_figure(edit, whole);
    keys = whole.keys;
  }
}

/// Its size is given by a `scale`, or else by a `size`, a `height` or both.
void change_model(const Edit& edit, Entry& entry) {
  Value& keys = entry.keys;
  const auto size = size_after(edit, size_of(*edit.before, entry));
  if (edit.op == "own_size") {
    keys.put("scale", {}).put("size", {}).put("height", {});
  } else if (size && edit.op == "set") {
    keys.put("size", size->xy()).put("scale", {});
    if (size->z >= kHeights.from) keys.put("height", rounded(size->z));
  } else if (size) {
    if (entry.has("size")) keys.put("size", size->xy());
    if (entry.has("height")) keys.put("height", rounded(size->z));
    const double scale = rounded(keys["scale"].number_or(1) * factor_of(edit), 4);
    if (!entry.has("size") && !entry.has("height")) keys.put("scale", scale == 1 ? Value() : Value(scale));
  } else {
    if (key_of(edit) == "height" && !edit.request["value"].is_nothing()) keys.put("scale", {});
    change_figure(edit, entry);
  }
}

void change(const Edit& edit, Entry& entry) {
  if (entry.has("outline")) {
    change_figure(edit, entry);
  } else if (entry.has("model")) {
    change_model(edit, entry);
  } else {
    change_rectangle(edit, entry);
  }
}

}  // namespace

Kind building_kind() {
  return {.section = "building", .outline = outline, .inspect = inspect, .add = add, .change = change};
}

}  // namespace crossway::edit::props

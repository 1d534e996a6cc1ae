// The ops on a way as a whole.

#include <algorithm>

#include "edit/paths/ops.hpp"
#include "edit/paths/references.hpp"
#include "layout/walks/geometry.hpp"
#include "scenario/physical.hpp"

namespace crossway::edit::paths {
namespace {

Value shifted(const Point& point, Vec2 by) {
  return Value(point.written).put("position", position_of(point.at + at_height(by, 0)));
}

void move_way(const Edit& edit, const Way& way) {
  const Vec2 by = edit.request["by"].point();
  Value::List points;
  points.reserve(way.points.size());
  for (const Point& point : way.points) points.push_back(as_written(shifted(point, by)));
  edit.document->set(way.entry() / "points", points);
}

/// The copy is joined to nothing.
Ref duplicate(const Edit& edit, const Way& way) {
  const Vec2 by = edit.request["by"].point();
  Value::List points;
  points.reserve(way.points.size());
  for (const Point& point : way.points)
    points.push_back(as_written(shifted(point, by).put("id", {}).put("branches", {})));
  const std::string id = edit.document->fresh_id(way.ref.kind);
  Value entry = edit.document->get(way.entry());
  edit.document->add(way.ref.kind, entry.put("id", id).put("points", points));
  if (!way.is_course()) bring_to_life(*edit.document, id);
  return {.kind = way.ref.kind, .id = id};
}

void reverse(const Edit& edit, const Way& way) {
  Value points = edit.document->get(way.entry() / "points");
  std::ranges::reverse(points.list());
  edit.document->set(way.entry() / "points", points);
  follow_points(*edit.document, way, [&](std::size_t old) { return way.points.size() - 1 - old; });
}

/// A branch has no points of its own, so one that is given a point becomes a way.
std::optional<Ref> bend_branch(const Edit& edit, const Way& way, Vec2 at, double gap) {
  const std::size_t part = way.part_in(edit.ref);
  std::vector<std::string> branches = way.points[part].branches();
  std::optional<Spot> to;
  std::string name;
  for (const Way& other : ways_of(*edit.document, way.ref.kind)) {
    for (std::size_t i = 0; i < other.points.size(); ++i) {
      const layout::walks::Segment branch{.from = way.points[part].at, .to = other.points[i].at};
      if (!std::ranges::contains(branches, other.points[i].name) || branch.distance_to(at) >= gap) continue;
      gap = branch.distance_to(at);
      to = {.ref = other.part(i), .at = branch.to.xy()};
      name = other.points[i].name;
    }
  }
  if (!to) return {};
  std::erase(branches, name);
  set_point_key(*edit.document, way, part, "branches", list_of_names(branches));
  return draw_way(edit, {at}, Spot{.ref = edit.ref, .at = way.points[part].at.xy()}, to);
}

Ref insert_on_line(const Edit& edit, const Way& way) {
  const Vec2 at = edit.request["at"].point();
  const Spot spot = nearest_on_line(*edit.before, way, at);
  if (const std::optional<Ref> bent = edit.ref.part ? bend_branch(edit, way, at, spot.gap) : std::nullopt) return *bent;
  insert_point(*edit.document, way, *spot.ref.part, at);
  return spot.ref;
}

Ref set_way_field(const Edit& edit, const Way& way) {
  const std::string key = edit.request["key"].text();
  const Value& value = edit.request["value"];
  if (key == "loop" && value.flag_or(false) && way.points.size() == 2) {
    refuse("a loop needs three points", "add one more first");
  }
  const bool is_usual = (key == "loop" && value == Value(false)) || (key == "smooth" && value == Value(true));
  edit.document->set(way.entry() / key, is_usual ? Value() : value);
  Ref ref = follow_points(*edit.document, way, std::identity()).ref;
  ref.part = edit.ref.part;
  return ref;
}

void take_points_from_file(const Edit& edit, const Way& way) {
  if (!way.points.empty()) return;
  Value entry = edit.document->get(way.entry());
  entry.put("gpx", {}).put("track", {});
  entry.put("points", Value::list_of(edit.before->scenario->physical->courses[way.index].points));
  edit.document->set(way.entry(), entry);
}

}  // namespace

std::optional<Ref> change_way(const Edit& edit) {
  const Way way = way_of(*edit.document, edit.ref);
  // A point's sheet has the "loop" of its way.
  if (edit.op == "set" && (!edit.ref.part || edit.request["key"].text() == "loop")) return set_way_field(edit, way);
  if (edit.op == "unpack") {
    take_points_from_file(edit, way);
    return way.ref;
  }
  if (edit.op == "delete" && !edit.ref.part) {
    delete_way(edit, way);
    return {};
  }
  require_points(way);
  if (edit.op == "insert" && !edit.request["at"].is_nothing()) return insert_on_line(edit, way);
  if (edit.op == "duplicate") return duplicate(edit, way);
  if (edit.ref.part) return change_point(edit, way);
  if (edit.op == "move") {
    move_way(edit, way);
  } else if (edit.op == "reverse") {
    reverse(edit, way);
  } else {
    edit.refuse_op();
  }
  return way.ref;
}

}  // namespace crossway::edit::paths

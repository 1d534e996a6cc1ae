// The ops on one point of a way.

#include <algorithm>
#include <cmath>

#include "edit/paths/ops.hpp"
#include "edit/paths/references.hpp"

namespace crossway::edit::paths {
namespace {

constexpr double kStepBeyondAnEnd = 10;

/// Halfway along the leg that would lead to point `part`, or on beyond an end.
Vec2 place_for(const Model& model, const Way& way, std::size_t part) {
  const std::size_t count = way.points.size();
  const auto at = [&](std::size_t i) { return way.points[i % count].at.xy(); };
  if (!way.loop && part == 0) return at(0) + (unit(at(0) - at(1)) * kStepBeyondAnEnd);
  if (!way.loop && part == count) return at(count - 1) + (unit(at(count - 1) - at(count - 2)) * kStepBeyondAnEnd);
  const Vec2 middle = (at(part + count - 1) + at(part)) * 0.5;
  // On the curve, so that the course keeps its shape.
  const Spot spot = nearest_on_line(model, way, middle);
  return way.is_course() && *spot.ref.part % count == part % count ? spot.at : middle;
}

Ref insert_beside(const Edit& edit, const Way& way, std::size_t part) {
  const std::string side = edit.request["side"].text_or("after");
  if (side != "before" && side != "after") refuse("a point has no such side", R"(give "before" or "after")");
  const std::size_t number = side == "after" ? part + 1 : part;
  Vec2 at = place_for(*edit.before, way, number);
  // The end of a branch has a neighbour too.
  const std::vector<std::string> onward = way.points[part].branches();
  if (!way.loop && number == way.points.size() && !onward.empty()) {
    for (const Way& other : ways_of(*edit.document, way.ref.kind)) {
      const auto joined = std::ranges::find(other.points, onward.front(), &Point::name);
      if (joined != other.points.end()) at = (way.points[part].at.xy() + joined->at.xy()) * 0.5;
    }
    insert_point(*edit.document, way, number, at);
    const Way longer = way_at(*edit.document, way.ref.kind, way.index);
    set_point_key(*edit.document, longer, number, "branches", longer.points[part].written["branches"]);
    set_point_key(*edit.document, longer, part, "branches", {});
  } else {
    insert_point(*edit.document, way, number, at);
  }
  return way.part(number);
}

/// Its neighbours are linked, and the nearer one takes over its branches and all that refers to it.
std::optional<Ref> delete_point(const Edit& edit, const Way& way, std::size_t part) {
  Document& document = *edit.document;
  const std::size_t count = way.points.size();
  if (count == 2) {
    const std::vector<std::string> onward = way.points.back().branches();
    const bool leads_on = !onward.empty() && onward.front() != way.points.front().name;
    delete_way(edit, way, leads_on ? onward.front() : "");
    return {};
  }
  const auto gap = [&](std::size_t other) { return distance(way.points[part].at.xy(), way.points[other].at.xy()); };
  const std::size_t before = part > 0 || way.loop ? (part + count - 1) % count : 1;
  const std::size_t after = part + 1 < count || way.loop ? (part + 1) % count : before;
  const std::size_t heir = gap(after) < gap(before) ? after : before;
  if (const std::vector<std::string> own = way.points[part].branches(); !own.empty()) {
    std::vector<std::string> branches = way.points[heir].branches();
    if (branches.empty()) set_point_key(document, way, heir, "branch_ratio", way.points[part].written["branch_ratio"]);
    branches.append_range(own);
    set_point_key(document, way, heir, "branches", list_of_names(branches));
  }
  document.erase(way.entry() / "points" / part);
  if (count == 3) document.erase(way.entry() / "loop");
  const auto now = [&](std::size_t old) {
    const std::size_t kept = old == part ? heir : old;
    return kept > part ? kept - 1 : kept;
  };
  follow_points(document, way, now);
  return way.part(now(part));
}

/// The point of any way that a loose end has been dropped on.
std::optional<Spot> dropped_on(const Edit& edit, const Way& way, std::size_t part, Vec2 at) {
  if (way.loop || part + 1 < way.points.size() || !way.points[part].branches().empty()) return {};
  std::optional<Spot> best;
  for (Way other : ways_of(*edit.document, way.ref.kind)) {
    if (other.index == way.index) other.points.resize(way.points.size() > 3 ? 1 : 0);
    if (other.points.empty()) continue;
    if (const Spot spot = nearest_point(other, at); spot.gap < (best ? best->gap : reach_of(edit))) best = spot;
  }
  return best;
}

Ref move_point(const Edit& edit, const Way& way, std::size_t part) {
  const Vec3 old = way.points[part].at;
  Vec2 at = edit.request["to"].is_nothing() ? old.xy() + edit.request["by"].point() : edit.request["to"].point();
  const std::optional<Spot> target = dropped_on(edit, way, part, at);
  if (target && target->ref.id == way.ref.id) {
    edit.document->erase(way.entry() / "points" / part);
    edit.document->set(way.entry() / "loop", true);
    follow_points(*edit.document, way, [&](std::size_t i) { return i % part; });
    return way.part(0);
  }
  if (target) {
    at = (way.points[part - 1].at.xy() + target->at) * 0.5;
    link_points(*edit.document, edit.ref, target->ref);
  }
  set_point_key(*edit.document, way, part, "position", position_of(at_height(at, old.z)));
  return edit.ref;
}

void set_point_field(const Edit& edit, const Way& way, std::size_t part) {
  const std::string key = edit.request["key"].text();
  const Value& value = edit.request["value"];
  if (key == "x" || key == "y") {
    Vec3 at = way.points[part].at;
    (key == "x" ? at.x : at.y) = value.number();
    set_point_key(*edit.document, way, part, "position", position_of(at));
  } else {
    set_point_key(*edit.document, way, part, key, value.is_list() && value.list().empty() ? Value() : value);
  }
  if (key == "id") follow_points(*edit.document, way, std::identity());
}

Ref link_point(const Edit& edit, const Way& way, std::size_t part) {
  Ref to = ref_in(edit.request["to"]);
  if (to.kind == way.ref.kind && !to.part) to = nearest_point(way_of(*edit.document, to), way.points[part].at.xy()).ref;
  link_points(*edit.document, edit.ref, to);
  return edit.ref;
}

}  // namespace

void insert_point(Document& document, const Way& way, std::size_t part, Vec2 at) {
  const std::size_t count = way.points.size();
  const std::size_t before = part > 0 || way.loop ? (part + count - 1) % count : 0;
  const std::size_t after = part < count || way.loop ? part % count : count - 1;
  // It takes the height and the width that the way has there.
  const double gone = distance(way.points[before].at.xy(), at);
  const double share = gone > 0 ? gone / (gone + distance(at, way.points[after].at.xy())) : 0;
  const double z = rounded(std::lerp(way.points[before].at.z, way.points[after].at.z, share));
  Value point = Value::table({{"position", position_of(at_height(at, z))}});
  if (const auto from = way.width_at(before), to = way.width_at(after); from && to) {
    if (const double width = rounded(std::lerp(*from, *to, share)); width != way.width) point.put("width", width);
  }
  document.insert(way.entry() / "points" / part, as_written(point));
  follow_points(document, way, [&](std::size_t old) { return old >= part ? old + 1 : old; });
}

std::optional<Ref> change_point(const Edit& edit, const Way& way) {
  const std::size_t part = way.part_in(edit.ref);
  if (edit.op == "move") return move_point(edit, way, part);
  if (edit.op == "insert") return insert_beside(edit, way, part);
  if (edit.op == "delete") return delete_point(edit, way, part);
  if (edit.op == "link") return link_point(edit, way, part);
  if (edit.op != "set") edit.refuse_op();
  set_point_field(edit, way, part);
  return edit.ref;
}

}  // namespace crossway::edit::paths

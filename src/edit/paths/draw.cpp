#include <algorithm>

#include "edit/paths/ops.hpp"

namespace crossway::edit::paths {
namespace {

/// Nearer than this, two clicks are one.
constexpr double kSamePlace = 0.2;
constexpr std::size_t kMostPoints = 5000;

/// A point goes before a line. A course from a file has nothing to branch from.
std::optional<Spot> snap(const Edit& edit, Vec2 at) {
  std::optional<Spot> best;
  const double reach = reach_of(edit);
  for (const Way& way : ways_of(*edit.document, edit.ref.kind)) {
    if (way.points.empty() || reach <= 0) continue;
    Spot spot = nearest_point(way, at);
    if (spot.gap > reach) spot = nearest_on_line(*edit.before, way, at);
    // A new point would crowd one that is already there.
    if (const Spot point = nearest_point(way, spot.at); spot.is_new && point.gap < 1) {
      spot = {.ref = point.ref, .at = point.at, .gap = spot.gap};
    }
    if (spot.gap <= reach && (!best || std::pair(spot.is_new, spot.gap) < std::pair(best->is_new, best->gap)))
      best = spot;
  }
  return best;
}

/// The waypoint that a request names at one end, or else what that end is drawn onto. Either takes the end's place.
std::optional<Spot> take_end(const Edit& edit, std::string_view key, std::vector<Vec2>& points, bool is_last) {
  const std::optional<Vec2> end =
      points.empty() ? std::nullopt : std::optional(is_last ? points.back() : points.front());
  std::optional<Spot> spot;
  if (const Value& given = edit.request[key]; !given.is_nothing()) {
    const Ref ref = ref_in(given);
    if (ref.kind != edit.ref.kind)
      refuse("a " + edit.ref.kind + " can be joined only to another", "pick a point of one");
    const Way way = way_of(*edit.document, ref);
    spot = {.ref = ref, .at = way.points[way.part_in(ref)].at.xy()};
    if (!end || distance(*end, spot->at) > 1) return spot;
  } else if (end) {
    spot = snap(edit, *end);
  }
  if (spot) points.erase(is_last ? points.end() - 1 : points.begin());
  return spot;
}

/// Makes real points of new spots, and keeps the other's part true.
void settle(Document& document, std::optional<Spot>& spot, std::optional<Spot>& other) {
  if (!spot || !spot->is_new) return;
  insert_point(document, way_of(document, spot->ref), *spot->ref.part, spot->at);
  spot->is_new = false;
  if (!other || other->ref.id != spot->ref.id || other->ref.part < spot->ref.part) return;
  const bool comes_first = other->is_new && other->ref.part == spot->ref.part && other->along < spot->along;
  if (!comes_first) ++*other->ref.part;
}

/// Draws on from the loose end of a way.
Ref extend(Document& document, const Way& way, const std::vector<Vec2>& points, const std::optional<Spot>& to) {
  std::size_t part = way.points.size();
  for (const Vec2 point : points) document.set(way.entry() / "points" / part++, point);
  if (to) link_points(document, way.part(part - 1), to->ref);
  return way.part(part - 1);
}

bool is_loose_end(const Way& way, std::size_t part) {
  return !way.loop && part + 1 == way.points.size() && way.points[part].branches().empty();
}

}  // namespace

double reach_of(const Edit& edit) { return edit.request["reach"].number_or(3); }

void link_points(Document& document, const Ref& from, const Ref& to) {
  if (from.kind != to.kind) refuse("a " + from.kind + " can be joined only to another", "pick a point of one");
  const Way way = way_of(document, from);
  const Way other = way_of(document, to);
  const std::size_t start = way.part_in(from);
  const std::size_t end = other.part_in(to);
  const std::size_t last = way.points.size() - 1;
  if (way.index == other.index) {
    if (start == end) refuse("a point cannot be joined to itself", "pick another one");
    const bool are_ends = std::min(start, end) == 0 && std::max(start, end) == last;
    if (are_ends && !way.loop && last > 1) {
      document.set(way.entry() / "loop", true);
      return;
    }
    if (are_ends || end == start + 1 || (start == end + 1 && !way.is_course())) {
      refuse("those two points are already joined", "pick one that is not next to it");
    }
  }
  std::vector<std::string> branches = way.points[start].branches();
  if (std::ranges::contains(branches, other.points[end].name)) return;
  branches.push_back(other.points[end].name);
  set_point_key(document, way, start, "branches", list_of_names(branches));
}

Ref draw_way(const Edit& edit, std::vector<Vec2> points, std::optional<Spot> from, std::optional<Spot> to) {
  Document& document = *edit.document;
  settle(document, from, to);
  settle(document, to, from);
  if (points.empty() && from && to) {
    link_points(document, from->ref, to->ref);
    return from->ref;
  }
  const bool loop = edit.request["loop"].flag_or(false);
  if (from && !loop && !points.empty()) {
    if (const Way way = way_of(document, from->ref); is_loose_end(way, *from->ref.part)) {
      return extend(document, way, points, to);
    }
  }
  // A way has two points of its own, however short the branch that it is.
  if (points.size() == 1 && from) points.insert(points.begin(), (from->at + points.front()) * 0.5);
  if (points.size() == 1 && to) points.push_back((to->at + points.front()) * 0.5);
  if (points.size() < (loop ? 3 : 2)) refuse("the path has too few points", "click two places, or three for a loop");

  const std::string& kind = edit.ref.kind;
  const std::optional<Spot>& root = from ? from : to;
  Value width = edit.request["width"];
  if (width.is_nothing() && root) width = document.get(way_of(document, root->ref).entry() / "width");
  if (kind == kFootpath && width == Value(kUsualFootpathWidth)) width = {};
  const std::string id = document.fresh_id(from ? "branch" : kind);
  document.add(
      kind,
      Value::table(
          {{"id", id}, {"width", width}, {"loop", loop ? Value(true) : Value()}, {"points", Value::list_of(points)}}));
  if (from) link_points(document, from->ref, {.kind = kind, .id = id, .part = 0});
  if (to) link_points(document, {.kind = kind, .id = id, .part = points.size() - 1}, to->ref);
  if (kind == kFootpath && !root) bring_to_life(document, id);
  return {.kind = kind, .id = id};
}

Ref add_way(const Edit& edit) {
  std::vector<Vec2> points = edit.request["points"].points();
  if (points.size() > kMostPoints) refuse("the path has more than 5,000 points", "draw it in parts");
  points.erase(std::ranges::unique(points, [](Vec2 a, Vec2 b) { return distance(a, b) < kSamePlace; }).begin(),
               points.end());
  Edit drawing = edit;
  const bool has_ends = !edit.request["from"].is_nothing() || !edit.request["to"].is_nothing();
  if (!has_ends && points.size() > 3 &&
      distance(points.front(), points.back()) <= std::max(kSamePlace, reach_of(edit) / 2)) {
    points.pop_back();
    drawing.request.put("loop", true);
  }
  // A loop keeps all of its points. Layout joins a footpath to whatever it touches.
  if (drawing.request["loop"].flag_or(false)) drawing.request.put("reach", 0);
  const std::optional<Spot> from = take_end(drawing, "from", points, false);
  const std::optional<Spot> to = take_end(drawing, "to", points, true);
  return draw_way(drawing, points, from, to);
}

}  // namespace crossway::edit::paths

#include "layout/roads/shapes.hpp"

#include <algorithm>

namespace crossway::layout::roads {
namespace {

constexpr double kLeastLength = 0.1;
constexpr double kSamePlace = 1e-4;
constexpr double kTooShortToTell = 0.05;  // Coordinates are often rounded to a centimetre.
constexpr double kBackwards = -0.5;       // The cosine of a change of direction that no road makes.
constexpr double kLongestSpur = 2;
constexpr double kEndReach = 1;  // A shape's end this near to its lane's end is meant to be that end.

/// Drops the points at which a line briefly doubles back. Both ends stay.
Points without_spurs(std::span<const Vec3> points) {
  Points kept;
  kept.reserve(points.size());
  const auto is_spur = [&](Vec3 next) {
    const Vec2 before = kept.back().xy() - kept[kept.size() - 2].xy();
    const Vec2 after = next.xy() - kept.back().xy();
    const double shorter = std::min(norm(before), norm(after));
    return shorter < kTooShortToTell || (shorter < kLongestSpur && dot(unit(before), unit(after)) < kBackwards);
  };
  for (const Vec3& point : points) {
    while (kept.size() > 1 && is_spur(point)) kept.pop_back();
    kept.push_back(point);
  }
  return kept;
}

}  // namespace

Path repaired_lane(const Plan& plan, const Way& way, std::span<const Vec3> shape) {
  const auto position = [&](const Arm& arm) { return plan.site().junctions[arm.junction].position.xy(); };
  const Vec2 course = (position(way.street->end) - position(way.street->start)) * (way.is_back() ? -1 : 1);
  Points points = without_spurs(shape);
  Path path(points);
  if (path.length() < kTooShortToTell) {
    const Pose middle{.point = mix(shape.front(), shape.back(), 0.5), .heading = unit(course)};
    return Path(Points{middle.moved(-kLeastLength / 2).point, middle.moved(kLeastLength / 2).point});
  }
  // The junctions say nothing of the direction of a lane that loops between them.
  const Vec2 chord = points.back().xy() - points.front().xy();
  const bool is_direct = std::max(norm(chord), norm(course)) > path.length() / 2;
  if (!is_direct || dot(chord, course) >= kBackwards * norm(chord) * norm(course)) return path;
  std::ranges::reverse(points);
  return Path(points);
}

void part_lanes(Path& from, Path& to) {
  const Pose end = end_of(from);
  const Pose start = start_of(to);
  const Vec2 between = start.point.xy() - end.point.xy();
  const double overlap = -std::max(dot(between, end.heading), dot(between, start.heading));
  if (overlap <= kSamePlace || norm(between) > kLongestSpur || dot(end.heading, start.heading) < 0) return;
  // Beyond the overlap, the movement needs some length in which to move sideways.
  const double cut = overlap + (3 * std::abs(cross(end.heading, between)));
  const auto share = [&](const Path& lane) { return std::clamp(lane.length() - kLeastLength, 0.0, cut); };
  const double off_to = to.length() > from.length() ? share(to) : std::min(share(to), cut - share(from));
  const double off_from = std::min(share(from), cut - off_to);
  if (off_from > 0) from = from.slice(0, from.length() - off_from);
  if (off_to > 0) to = to.slice(off_to, to.length());
}

Path fitted_movement(const Pose& from, const Pose& to, std::span<const Vec3> shape) {
  if (!shape.empty() && distance(shape.front().xy(), from.point.xy()) < kEndReach) shape = shape.subspan(1);
  if (!shape.empty() && distance(shape.back().xy(), to.point.xy()) < kEndReach) shape = shape.first(shape.size() - 1);
  Points points{from.point};
  append(points, shape);
  points.push_back(to.point);
  return Path(without_spurs(points));
}

}  // namespace crossway::layout::roads

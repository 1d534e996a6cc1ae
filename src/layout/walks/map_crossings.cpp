// Where a map's graph may get an unmarked crossing. A missing link costs a detour, but a bad crossing stops traffic.

#include <algorithm>
#include <cmath>

#include "layout/walks/steps.hpp"

namespace crossway::layout::walks {
namespace {

constexpr double kStep = 0.25;
constexpr double kLongestWay = 45;
constexpr double kLongestRoad = 22;
constexpr double kFastest = 61 / 3.6;
constexpr double kLeastSpacing = 30;
constexpr double kParallel = 0.7;  // A cosine.
constexpr double kWidth = 2;
constexpr double kMostGrowth = 6;
constexpr double kSideStep = 2;

/// From the first kerb to the last.
std::optional<Segment> road_part(const Hazards& hazards, const Segment& way) {
  const int steps = 1 + static_cast<int>(way.length() / kStep);
  const auto at = [&](int step) { return way.at(static_cast<double>(step) / steps); };
  int first = 0;
  while (first <= steps && !hazards.is_carriageway(at(first))) ++first;
  if (first > steps) return std::nullopt;
  int last = steps;
  while (!hazards.is_carriageway(at(last))) --last;
  return Segment{.from = at(first - 1), .to = at(last + 1)};
}

/// Whether it meets fast traffic, or the inside of a junction with a signal.
bool is_forbidding(const Work& work, const Segment& road) {
  return std::ranges::any_of(work.hazards.near(road, 0), [&](const Hazard* hazard) {
    if (!hazard->track || hazard->gap_to(road, 1) > 0) return false;
    const Track& track = work.site().tracks[hazard->track];
    return track.speed_limit > kFastest || (!track.is_lane() && track.signal);
  });
}

/// Whether a crossing of the same road is a short walk from a node.
bool has_neighbour(const Sketch& sketch, NodeId end, const Segment& road) {
  for (const auto& [node, walked] : sketch.walks_from(end, kLeastSpacing, false)) {
    for (const EdgeId edge : sketch.nodes[node].edges) {
      if (!sketch.edges[edge].crossing) continue;
      const Segment other = sketch.segment(edge);
      const double share = other.share_nearest(road.at(0.5).xy());
      if (share > 0 && share < 1 && std::abs(dot(other.direction(), road.direction())) > kParallel) return true;
    }
  }
  return false;
}

bool try_road(Work& work, const Segment& road, const std::string& name) {
  if (road.length() > kLongestRoad || !goes_across(work.hazards, road) || is_forbidding(work, road)) return false;
  const WantedCrossing wanted{
      .place = {.from = road.from, .to = road.to, .width = kWidth, .name = name, .priority = false}, .marked = false};
  const auto shape = shape_crossing(work, wanted.place);
  return shape && size_of(shape->road) < road.length() + kMostGrowth && try_crossing(work, wanted);
}

}  // namespace

bool try_map_crossing(Work& work, const Passing& passing) {
  const Sketch& sketch = work.sketch;
  const Segment way{.from = sketch.nodes[passing.from].position, .to = sketch.nodes[passing.to].position};
  if (way.length() > kLongestWay || std::abs(way.from.z - way.to.z) > kOneFloor) return false;
  const auto direct = road_part(work.hazards, way);
  if (!direct || has_neighbour(sketch, passing.from, *direct) || has_neighbour(sketch, passing.to, *direct))
    return false;
  const std::string name = sketch.lines[passing.line].name + ".crossing";
  // One over the mouth of a side road may have to keep further from the main road.
  return std::ranges::any_of(std::array{0, 1, -1, 2, -2}, [&](int steps) {
    const Vec3 aside = at_height(left_of(way.direction()) * (steps * kSideStep), 0);
    const Segment moved{.from = way.from + aside, .to = way.to + aside};
    if (work.hazards.is_carriageway(moved.from) || work.hazards.is_carriageway(moved.to)) return false;
    const auto road = road_part(work.hazards, moved);
    return road && try_road(work, *road, name);
  });
}

}  // namespace crossway::layout::walks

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
constexpr double kAshore = 2.5;
constexpr double kBeside = 6;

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

/// Whether it meets fast traffic, a road at another height or the inside of a signalled junction, or ends in any
/// junction.
bool is_forbidding(const Work& work, const Segment& road) {
  const Vec2 ashore = road.direction() * kAshore;
  return std::ranges::any_of(work.hazards.near(road, 0), [&](const Hazard* hazard) {
    if (!hazard->track || hazard->gap_to(road, 1) > 0) return false;
    const Track& track = work.site().tracks[hazard->track];
    const Vec3 nearest = track.path.at(track.path.project(road.at(0.5).xy()));
    if (track.speed_limit > kFastest || std::abs(nearest.z - road.at(0.5).z) > kOneFloor) return true;
    if (track.is_lane() || !track.junction) return false;
    const std::vector<Vec3>& outline = work.site().junctions[track.junction].outline;
    return track.signal || is_inside(road.from.xy() - ashore, outline) || is_inside(road.to.xy() + ashore, outline);
  });
}

/// Whether a crossing goes the way of a line, and past its middle.
bool spans(const Segment& crossing, const Segment& line) {
  const double share = crossing.share_nearest(line.at(0.5).xy());
  return share > 0 && share < 1 && std::abs(dot(crossing.direction(), line.direction())) > kParallel;
}

/// Whether a crossing of the same road is a short walk from a node.
bool has_neighbour(const Sketch& sketch, NodeId end, const Segment& road) {
  for (const auto& [node, walked] : sketch.walks_from(end, kLeastSpacing, false)) {
    for (const EdgeId edge : sketch.nodes[node].edges) {
      if (sketch.edges[edge].crossing && spans(sketch.segment(edge), road)) return true;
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

bool is_crossed_already(const Sketch& sketch, const Crosswalk& place) {
  const Segment line{.from = place.from, .to = place.to};
  const Vec3 middle = line.at(0.5);
  return std::ranges::any_of(sketch.edges_near({.from = middle, .to = middle}, kBeside), [&](EdgeId edge) {
    const Segment other = sketch.segment(edge);
    return sketch.edges[edge].crossing && spans(other, line) && other.distance_to(middle.xy()) < kBeside &&
           std::abs(other.from.z - middle.z) < kOneFloor;
  });
}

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

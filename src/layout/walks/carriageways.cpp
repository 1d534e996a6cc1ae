// A map draws a divided road as two roads, and each gets a crosswalk. People cross a narrow median in one go.

#include <algorithm>
#include <array>
#include <cmath>

#include "layout/walks/steps.hpp"

namespace crossway::layout::walks {
namespace {

constexpr double kWidestMedian = 6;
constexpr double kMostStagger = 5;
constexpr double kParallel = 0.9;  // A cosine.

/// Stretches `kept` over `other`, if that continues it or lies on it.
bool absorb(Crosswalk& kept, const Crosswalk& other) {
  const Segment line{.from = kept.from, .to = kept.to};
  const Vec2 axis = line.direction();
  if (std::abs(dot(axis, unit((other.to - other.from).xy()))) < kParallel) return false;
  const auto along = [&](Vec3 point) { return dot((point - line.from).xy(), axis); };
  const auto is_in_line = [&](Vec3 point) {
    return std::abs(cross(axis, (point - line.from).xy())) < kMostStagger &&
           std::abs(point.z - line.from.z) < kOneFloor;
  };
  const auto [first, last] = std::ranges::minmax({other.from, other.to}, {}, along);
  if (!is_in_line(first) || !is_in_line(last)) return false;
  if (!are_within({.from = 0, .to = line.length()}, {.from = along(first), .to = along(last)}, kWidestMedian))
    return false;
  if (along(first) < 0) kept.from = first;
  if (along(last) > line.length()) kept.to = last;
  return true;
}

/// The first `fixed` are placed by the scenario, and stay as they are.
bool join_pairs(std::vector<Crosswalk>& crosswalks, std::size_t fixed) {
  std::vector<Crosswalk> kept;
  Grid grid;
  for (const Crosswalk& crosswalk : crosswalks) {
    const Segment line{.from = crosswalk.from, .to = crosswalk.to};
    const std::vector<std::uint32_t> near = grid.near(line, kWidestMedian + kMostStagger);
    if (std::ranges::any_of(near, [&](std::uint32_t number) { return absorb(kept[number], crosswalk); })) continue;
    if (kept.size() >= fixed) grid.add(kept.size(), box_along(line, 0));
    kept.push_back(crosswalk);
  }
  const bool has_joined = kept.size() < crosswalks.size();
  crosswalks = std::move(kept);
  return has_joined;
}

/// One that has grown may reach a third carriageway's.
void join(std::vector<Crosswalk>& crosswalks, std::size_t fixed) {
  for (bool again = true; again;) again = join_pairs(crosswalks, fixed);
}

}  // namespace

void join_carriageways(Draft& draft) {
  for (const scenario::Junction& given : draft.scenario->junctions) {
    const auto id = draft.junctions_by_name.find(given.id);
    if (id != draft.junctions_by_name.end()) join(draft.site.junctions[id->second].crosswalks, given.crosswalks.size());
  }
  join(draft.site.road_crosswalks, 0);
}

}  // namespace crossway::layout::walks

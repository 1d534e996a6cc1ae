#include <algorithm>
#include <functional>
#include <limits>

#include "shapes/region.hpp"

namespace crossway::shapes {
namespace {

constexpr double kSlit = 0.1;

/// The shortest line from a corner of a hole to the outline. It runs on a little at both ends.
std::array<Vec2, 2> way_out(const Polygon& polygon) {
  std::array<Vec2, 2> best;
  Vec2 outwards;
  double least = std::numeric_limits<double>::infinity();
  for (std::size_t i = 0; i < polygon.outline.size(); ++i) {
    const Vec2 start = polygon.outline[i];
    const Vec2 side = polygon.outline[(i + 1) % polygon.outline.size()] - start;
    if (dot(side, side) == 0) continue;
    for (const Ring& hole : polygon.holes) {
      for (const Vec2 corner : hole) {
        const Vec2 foot = start + (side * std::clamp(dot(corner - start, side) / dot(side, side), 0.0, 1.0));
        const double gap = distance(corner, foot);
        if (gap >= least) continue;
        least = gap;
        best = {corner, foot};
        outwards = gap > 1e-6 ? unit(foot - corner) : -left_of(unit(side));
      }
    }
  }
  return {best[0] - (outwards * kSlit), best[1] + (outwards * kSlit)};
}

}  // namespace

std::vector<Ring> Region::outlines() const {
  std::vector<Ring> rings;
  std::vector<Polygon> left = polygons();
  while (!left.empty()) {
    Polygon polygon = std::move(left.back());
    left.pop_back();
    if (polygon.holes.empty()) {
      rings.push_back(std::move(polygon.outline));
      continue;
    }
    for (Polygon& piece : (Region(polygon.outline, polygon.holes) - along(way_out(polygon), kSlit)).polygons()) {
      // So that this ends, whatever rounding does.
      if (piece.holes.size() >= polygon.holes.size()) piece.holes.clear();
      left.push_back(std::move(piece));
    }
  }
  std::ranges::stable_sort(rings, std::greater(), [](const Ring& ring) { return signed_area(ring); });
  return rings;
}

}  // namespace crossway::shapes

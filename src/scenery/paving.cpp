#include "scenery/paving.hpp"

#include <algorithm>

#include "scenery/outline.hpp"
#include "scenery/ribbon.hpp"

namespace crossway::scenery {
namespace {

/// Where a ring crosses a line from west to east, in that order.
std::vector<Vec3> cuts_at(const Path& ring, double y) {
  std::vector<Vec3> cuts;
  const std::vector<Vec3>& points = ring.points();
  for (std::size_t i = 1; i < points.size(); ++i) {
    const Vec3 a = points[i - 1];
    const Vec3 b = points[i];
    if ((a.y > y) != (b.y > y)) cuts.push_back(mix(a, b, (y - a.y) / (b.y - a.y)));
  }
  std::ranges::sort(cuts, {}, &Vec3::x);
  return cuts;
}

}  // namespace

// As level slices, which is near enough to tell whether a walkway lies on it.
void Paving::add(const PavedArea& area) {
  constexpr double kSlice = 0.5;
  const Path ring = closed(area.outline);
  if (ring.length() == 0) return;
  strips_.add(ring, kSlice);
  const auto [south, north] = std::ranges::minmax(area.outline, {}, &Vec3::y);
  for (int i = 1; south.y + (i * kSlice) < north.y; ++i) {
    const std::vector<Vec3> cuts = cuts_at(ring, south.y + (i * kSlice));
    for (std::size_t k = 1; k < cuts.size(); k += 2) strips_.add_rectangle(cuts[k - 1], cuts[k], kSlice);
  }
}

bool Paving::holds(const Pavement& strip) const {
  constexpr double kTolerance = 0.3;
  const int count = 1 + static_cast<int>(strip.path.length());
  for (int i = 0; i <= count; ++i) {
    for (const double side : {-0.5, 0.0, 0.5}) {
      if (!strips_.covers(beside(strip.path, strip.path.length() * i / count, side * strip.width), kTolerance))
        return false;
    }
  }
  return true;
}

}  // namespace crossway::scenery

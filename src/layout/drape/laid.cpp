#include "layout/drape/laid.hpp"

#include <cmath>
#include <ranges>

#include "layout/ground/thinning.hpp"

namespace crossway::layout::drape {
namespace {
/// Half of the usual grid, so that a path does not cut the crease at the top of a bank.
constexpr double kProbeSpacing = 1;
}  // namespace

Laid lay_line(std::span<const Vec3> points, double tolerance, const Lift& lift) {
  Laid laid;
  if (points.empty()) return laid;
  std::vector<double> lifts{lift(points.front())};
  laid.add(points.front(), lifts.front());
  for (std::size_t leg = 1; leg < points.size(); ++leg) {
    const Vec3 from = points[leg - 1];
    const Vec3 to = points[leg];
    const std::size_t pieces = 1 + static_cast<std::size_t>(distance(from.xy(), to.xy()) / kProbeSpacing);
    const auto probe = [&](std::size_t i) { return i == pieces ? to : mix(from, to, 1.0 * i / pieces); };
    lifts.front() = lifts.back();
    lifts.resize(pieces + 1);
    for (std::size_t i = 1; i <= pieces; ++i) lifts[i] = lift(probe(i));
    const auto error = [&](std::size_t first, std::size_t last, std::size_t i) {
      return std::abs(lifts[i] - std::lerp(lifts[first], lifts[last], 1.0 * (i - first) / (last - first)));
    };
    const std::vector<std::size_t> kept = ground::points_to_keep(lifts.size(), tolerance, error);
    for (const std::size_t i : kept | std::views::drop(1)) laid.add(probe(i), lifts[i]);
  }
  return laid;
}

Laid lay_level(std::span<const Vec3> points, double lift) {
  Laid laid;
  for (const Vec3 point : points) laid.add(point, lift);
  return laid;
}

}  // namespace crossway::layout::drape

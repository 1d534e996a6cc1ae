// Stepping aside, or back, for someone of higher rank.

#include <algorithm>
#include <array>
#include <cmath>

#include "crowd/aim.hpp"

namespace crossway::crowd {
namespace {

constexpr float kStride = 0.2F;
constexpr float kSpeed = 0.6F;
constexpr float kDiagonal = 0.7071F;
/// Along the pusher's wish, and to the side that it keeps to.
constexpr std::array<Point, 7> kSteps{
    {{0, 1}, {0, -1}, {kDiagonal, kDiagonal}, {kDiagonal, -kDiagonal}, {1, 0}, {-0.5F, 0.866F}, {-0.5F, -0.866F}}};

}  // namespace

Point give_way(const Scene& scene, const Walker& walker, const Walker& pusher, std::span<const std::uint32_t> around) {
  const Point side = scene.ground.beside(pusher.wish);
  const Point own_side = scene.way_of(walker).side;
  const auto cost_at = [&](Point point) {
    const Point from_pusher = point - pusher.at;
    float cost = std::max(0.0F, 0.55F - std::abs(dot(from_pusher, side))) - (0.55F * dot(from_pusher, pusher.wish)) -
                 (0.25F * dot(point - walker.at, own_side));
    for (const std::uint32_t index : around) {
      const Walker& other = scene.people->walkers[index];
      const float apart = square(other.at - point);
      if (apart > square(kApart) || std::abs(other.z - walker.z) > kStorey) continue;
      // Those of lower rank will give way in their turn.
      cost += (kApart - std::sqrt(apart)) * (other.rank >= pusher.rank - 1 ? 3 : 0.4F);
    }
    return cost;
  };
  Point best;
  float least = cost_at(walker.at) - 0.005F;
  for (const Point step : kSteps) {
    const Point end = confine(scene, walker, walker.at + (((pusher.wish * step.x) + (side * step.y)) * kStride));
    const float cost = cost_at(end);
    if (cost >= least) continue;
    least = cost;
    best = end - walker.at;
  }
  return best * (std::min(kSpeed, walker.pace) / kStride);
}

}  // namespace crossway::crowd

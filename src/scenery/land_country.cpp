#include "scenery/land_country.hpp"

#include <algorithm>
#include <cmath>

#include "core/vocabulary.hpp"

namespace crossway::scenery {
namespace {

/// From 0 at `from` to 1 at `to`.
double eased(double value, double from, double to) {
  const double share = std::clamp((value - from) / (to - from), 0.0, 1.0);
  return share * share * (3 - (2 * share));
}

Blend blended(const Blend& a, const Blend& b, double share) {
  const auto part = [&](double from, double to) { return from + ((to - from) * share); };
  return {part(a.grass, b.grass), part(a.dirt, b.dirt), part(a.sand, b.sand), part(a.rock, b.rock)};
}

/// Measured over a metre at least, so that roughness is not taken for a cliff.
double slope_at(const Terrain& terrain, Vec2 point) {
  const auto rise = [&](Vec2 step) {
    return (terrain.height_at(point + step) - terrain.height_at(point - step)) / (2 * norm(step));
  };
  return norm({rise({std::max(0.5, terrain.spacing.x), 0}), rise({0, std::max(0.5, terrain.spacing.y)})});
}

/// Stony ground is dirt where it is gentle and bare rock where it is steep. Rock breaks through the steepest grass.
Blend blend_on(const Terrain& terrain, Vec2 point) {
  std::array<double, kSurfaceNames.size()> shares{};
  for (const int east : {-1, 0, 1}) {
    for (const int north : {-1, 0, 1}) {
      const Surface surface = terrain.surface_at(point + Vec2{east * terrain.spacing.x, north * terrain.spacing.y});
      shares.at(std::to_underlying(surface)) += (2 - std::abs(east)) * (2 - std::abs(north)) / 16.0;
    }
  }
  const auto [tarmac, grass, sand, stony] = shares;
  const double slope = slope_at(terrain, point);
  const double bare = (stony * eased(slope, 0.36, 0.5));
  const double outcrop = grass * eased(slope, 0.6, 0.9);
  return {.grass = grass - outcrop, .dirt = stony - bare, .sand = sand, .rock = bare + outcrop};
}

}  // namespace

Country::Country(const Terrain& terrain) : terrain_(&terrain) {
  const Vec2 low = terrain.origin;
  const Vec2 high = terrain.far_corner();
  constexpr int kProbes = 64;
  std::vector<double> rim;
  Blend mean;
  for (int i = 0; i < kProbes; ++i) {
    const Vec2 along = (high - low) * (static_cast<double>(i) / kProbes);
    for (const Vec2 point : {low + Vec2{along.x, 0}, high - Vec2{along.x, 0}, Vec2{high.x, low.y + along.y},
                             Vec2{low.x, high.y - along.y}}) {
      rim.push_back(terrain.height_at(point));
      mean = blended(mean, blend_on(terrain, point), 1 / static_cast<double>(rim.size()));
    }
  }
  std::ranges::sort(rim);
  plain_ = rim[rim.size() / 2];
  is_coast_ = rim[rim.size() / 5] < terrain.water_level.value_or(-kForever) && !is_island();
  easing_ = std::max(2 * std::max(terrain.spacing.x, terrain.spacing.y), 6 * (rim.back() - rim.front()));
  // Grass round a paved terrain shows where that ends.
  plain_blend_ = is_island() || mean.sand > 0.5 ? Blend{.sand = 1} : Blend{.grass = 1};
}

double Country::height_at(Vec2 point) const {
  const double edge = terrain_->height_at(point);
  return std::lerp(edge, is_coast_ ? std::min(edge, plain_) : plain_, eased(beyond_edge(point), 0, easing_));
}

Blend Country::blend_at(Vec2 point) const {
  return blended(blend_on(*terrain_, point), plain_blend_, eased(beyond_edge(point), 0, easing_ / 4));
}

double Country::beyond_edge(Vec2 point) const {
  const Vec2 low = terrain_->origin;
  const Vec2 high = terrain_->far_corner();
  return distance(point, {std::clamp(point.x, low.x, high.x), std::clamp(point.y, low.y, high.y)});
}

}  // namespace crossway::scenery

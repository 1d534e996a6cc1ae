#pragma once

#include <cmath>
#include <numbers>

#include "site/physical.hpp"

namespace crossway::testing {

constexpr double kDegree = std::numbers::pi / 180;

/// Ground that rises to the east, and is at height zero at `middle`.
inline Physical slope(double degrees, Surface surface = Surface::Tarmac, double spacing = 8, Vec2 middle = {}) {
  constexpr std::size_t kSamples = 101;
  Terrain terrain{.origin = middle - Vec2{50 * spacing, 50 * spacing},
                  .spacing = {spacing, spacing},
                  .columns = kSamples,
                  .rows = kSamples,
                  .surfaces = std::vector(kSamples * kSamples, surface)};
  for (std::size_t i = 0; i < kSamples * kSamples; ++i) {
    const double east = (static_cast<double>(i % kSamples) - 50) * spacing;
    terrain.heights.push_back(static_cast<float>(east * std::tan(degrees * kDegree)));
  }
  return {.terrain = std::move(terrain)};
}

/// `position` is the middle of its base.
inline Prop block(Vec3 position, Vec3 size, double mass = 0) {
  Hull hull;
  for (const double x : {-0.5, 0.5}) {
    for (const double y : {-0.5, 0.5}) {
      for (const double z : {0.0, 1.0}) hull.push_back({x * size.x, y * size.y, z * size.z});
    }
  }
  return {.name = "block", .position = position, .size = size, .hulls = {hull}, .mass = mass};
}

inline Physical plain_with(std::initializer_list<Prop> props) {
  Physical ground;
  for (const Prop& prop : props) ground.props.add(prop);
  return ground;
}

}  // namespace crossway::testing

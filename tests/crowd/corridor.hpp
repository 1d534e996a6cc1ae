#pragma once

// Speed against density, measured as in a laboratory: everyone walks the same way round a closed corridor.

#include <cmath>
#include <cstdint>
#include <numbers>
#include <vector>

#include "core/random.hpp"
#include "crowd/yard.hpp"

namespace crossway::testing {

/// The mean speed along a ring of 90 m by 3 m, over a minute, after a minute to settle. `density` is in people on each
/// square metre of the whole ring, and at most 3.
inline double corridor_speed(double density, double step, std::uint64_t seed) {
  constexpr int kSides = 30;
  constexpr double kSide = 3;
  constexpr double kWidth = 3;
  constexpr int kFiles = 5;
  constexpr int kRows = 6;
  constexpr double kMinute = 60;
  const double radius = kSide / 2 / std::sin(std::numbers::pi / kSides);

  Yard yard;
  std::vector<Vec2> corners;
  for (int i = 0; i < kSides; ++i) {
    const double angle = 2 * std::numbers::pi * i / kSides;
    corners.push_back(Vec2{std::cos(angle), std::sin(angle)} * radius);
  }
  const std::vector<WalkwayId> ring = yard.path(corners, kWidth, true);
  const auto count = static_cast<std::uint32_t>(std::lround(density * kSides * kSide * kWidth));
  const WalkerGroupId group = yard.spawner(count);

  // People start on a random choice of the places of a lattice.
  Stroll stroll(yard, step, seed);
  Random random(seed);
  std::uint32_t left = count;
  for (int places = kSides * kRows * kFiles; places > 0; --places) {
    if (random.uniform() * places >= left) continue;
    const int place = places - 1;
    const int row = place / kFiles;
    stroll.crowd.put(group, ring[row / kRows], false, 0.35 + (0.46 * (row % kRows)), 0.55 * ((place % kFiles) - 2));
    --left;
  }
  stroll.crowd.restored(stroll.signals, stroll.uses);

  while (stroll.time() < kMinute) stroll.step();
  const double start = stroll.time();
  std::vector<Vec2> before(count);
  for (const Figure& figure : stroll.figures) before[figure.number] = figure.centre.xy();
  double angle = 0;
  while (stroll.time() < 2 * kMinute) {
    stroll.step();
    for (const Figure& figure : stroll.figures) {
      Vec2& last = before[figure.number];
      angle += std::atan2(cross(last, figure.centre.xy()), dot(last, figure.centre.xy()));
      last = figure.centre.xy();
    }
  }
  return angle / (2 * std::numbers::pi) * kSides * kSide / count / (stroll.time() - start);
}

}  // namespace crossway::testing

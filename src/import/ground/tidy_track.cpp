#include <algorithm>
#include <cmath>
#include <span>

#include "import/ground/gpx.hpp"

namespace crossway::ground {
namespace {

/// A fix nearer than this to the last one says nothing about direction.
constexpr double kLeastStep = 5;
/// No car turns tighter than this without reversing.
constexpr double kLeastRadius = 5;
/// No fix ends up further than this from the line.
constexpr double kMostLoss = 12;
/// A longer leg is split, so that a smooth curve runs straight along it.
constexpr double kLongestLeg = 20;
constexpr double kMostPieces = 500;

double distance_to(Vec2 point, Vec2 from, Vec2 to) {
  const Vec2 axis = unit(to - from);
  return distance(point, from + (axis * std::clamp(dot(point - from, axis), 0.0, distance(from, to))));
}

/// Whether the corner at `b` is too tight to round within its legs, and is not just a corner between straights.
bool is_kink(Vec2 a, Vec2 b, Vec2 c) {
  const auto [shorter, longer] = std::minmax({distance(a, b), distance(b, c)});
  const double cosine = dot(unit(b - a), unit(c - b));
  const bool is_tight =
      shorter * std::sqrt(std::max(0.0, 1 + cosine)) < 2 * kLeastRadius * std::sqrt(std::max(0.0, 1 - cosine));
  return shorter < kLeastStep || (is_tight && (longer < kLongestLeg || cosine < -0.5));
}

/// Whether the line from the first fix to the last stays near those between.
bool can_cut_across(std::span<const Vec2> fixes) {
  return std::ranges::all_of(fixes,
                             [&](Vec2 fix) { return distance_to(fix, fixes.front(), fixes.back()) < kMostLoss; });
}

}  // namespace

std::vector<Vec2> tidy_track(const std::vector<Vec2>& fixes) {
  std::vector<std::size_t> kept{0};
  for (std::size_t i = 1; i < fixes.size(); ++i) {
    if (distance(fixes[i], fixes[kept.back()]) < kLeastStep) continue;
    while (kept.size() > 1) {
      const std::size_t before = kept[kept.size() - 2];
      if (!is_kink(fixes[before], fixes[kept.back()], fixes[i])) break;
      if (!can_cut_across(std::span(fixes).subspan(before, i - before + 1))) break;
      kept.pop_back();
    }
    if (distance(fixes[i], fixes[kept.back()]) >= kLeastStep) kept.push_back(i);
  }
  std::vector<Vec2> line{fixes.front()};
  for (const std::size_t i : std::span(kept).subspan(1)) {
    const Vec2 from = line.back();
    const int pieces = static_cast<int>(std::min(kMostPieces, std::ceil(distance(from, fixes[i]) / kLongestLeg)));
    for (int k = 1; k <= pieces; ++k) line.push_back(from + ((fixes[i] - from) * (1.0 * k / pieces)));
  }
  return line;
}

}  // namespace crossway::ground

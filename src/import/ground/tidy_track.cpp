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
/// Straightening a kink leaves no fix further than this from the line.
constexpr double kMostLoss = 12;
constexpr double kParkingLength = 30;
/// A longer leg is split, so that a smooth curve runs straight along it.
constexpr double kLongestLeg = 20;
constexpr double kMostPieces = 500;

double distance_to(Vec2 point, Vec2 from, Vec2 to) {
  const Vec2 axis = unit(to - from);
  return distance(point, from + (axis * std::clamp(dot(point - from, axis), 0.0, distance(from, to))));
}

/// Whether the corner at `b` is too tight to round within half of each leg.
bool is_tight(Vec2 a, Vec2 b, Vec2 c) {
  const Vec2 in = unit(b - a);
  const Vec2 out = unit(c - b);
  return std::min(distance(a, b), distance(b, c)) * norm(in + out) < 2 * kLeastRadius * norm(in - out);
}

/// A tight corner at the end of a straight is no kink, unless it doubles back.
bool is_kink(Vec2 a, Vec2 b, Vec2 c) {
  const auto [shorter, longer] = std::minmax({distance(a, b), distance(b, c)});
  return shorter < kLeastStep || (is_tight(a, b, c) && (longer < kLongestLeg || dot(unit(b - a), unit(c - b)) < -0.5));
}

/// Whether the line from the first fix to the last stays near those between.
bool can_cut_across(std::span<const Vec2> fixes) {
  return std::ranges::all_of(fixes,
                             [&](Vec2 fix) { return distance_to(fix, fixes.front(), fixes.back()) < kMostLoss; });
}

std::vector<Vec2> without_kinks(const std::vector<Vec2>& fixes) {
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
  std::vector<Vec2> corners;
  corners.reserve(kept.size());
  for (const std::size_t i : kept) corners.push_back(fixes[i]);
  return corners;
}

/// Ends the line at the first tight corner near its end, unless it never gets far from there.
void drop_parking(std::vector<Vec2>& corners) {
  const auto is_far = [end = corners.back()](Vec2 corner) { return distance(corner, end) > 2 * kParkingLength; };
  if (std::ranges::none_of(corners, is_far)) return;
  std::size_t count = corners.size();
  double from_end = 0;
  for (std::size_t i = corners.size() - 2; i > 0; --i) {
    from_end += distance(corners[i], corners[i + 1]);
    if (from_end > kParkingLength) break;
    if (is_tight(corners[i - 1], corners[i], corners[i + 1])) count = i + 1;
  }
  corners.resize(count);
}

}  // namespace

std::vector<Vec2> tidy_track(const std::vector<Vec2>& fixes) {
  std::vector<Vec2> corners = without_kinks(fixes);
  for (int end = 0; end < 2; ++end) {
    drop_parking(corners);
    std::ranges::reverse(corners);
  }
  std::vector<Vec2> line{corners.front()};
  for (const Vec2 to : std::span(corners).subspan(1)) {
    const Vec2 from = line.back();
    const int pieces = static_cast<int>(std::min(kMostPieces, std::ceil(distance(from, to) / kLongestLeg)));
    for (int k = 1; k <= pieces; ++k) line.push_back(from + ((to - from) * (1.0 * k / pieces)));
  }
  return line;
}

}  // namespace crossway::ground

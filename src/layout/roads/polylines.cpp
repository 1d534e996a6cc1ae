#include <algorithm>
#include <cmath>

#include "layout/roads/curves.hpp"

namespace crossway::layout::roads {
namespace {

constexpr double kSmoothing = 1;     // Headings are averaged over this distance either way.
constexpr double kEndMargin = 0.25;  // A vertex this near to the end of an offset line could fold it.
constexpr double kSamePoint = 1e-3;
constexpr double kStraight = 1e-6;

bool is_between(Vec3 before, Vec3 point, Vec3 after) {
  const double first = distance(before.xy(), point.xy());
  const Vec3 miss = point - mix(before, after, first / (first + distance(point.xy(), after.xy())));
  return norm(miss.xy()) + std::abs(miss.z) < kStraight;
}

/// The share of the segment from `a` to `b` at which the one from `c` to `d` crosses it.
std::optional<double> crossing_share(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
  const double area = cross(b - a, d - c);
  if (std::abs(area) < 1e-12) return std::nullopt;
  const double share = cross(c - a, d - c) / area;
  const double other = cross(c - a, b - a) / area;
  const auto within = [](double value) { return value > -1e-9 && value < 1 + 1e-9; };
  return within(share) && within(other) ? std::optional(share) : std::nullopt;
}

}  // namespace

Pose start_of(const Path& path) { return {.point = path.points().front(), .heading = path.direction_at(0)}; }

Pose end_of(const Path& path) { return {.point = path.points().back(), .heading = path.direction_at(path.length())}; }

Pose beside(const Path& path, double station, double left) {
  const Vec2 heading = unit(path.at(station + kSmoothing).xy() - path.at(station - kSmoothing).xy());
  return Pose{.point = path.at(station), .heading = heading}.moved(0, left);
}

Points alongside(const Path& path, double from, double to, double left) {
  const auto [low, high] = std::minmax(from, to);
  Points points{beside(path, low, left).point};
  for (const double station : path.stations()) {
    if (station > low + kEndMargin && station < high - kEndMargin) points.push_back(beside(path, station, left).point);
  }
  points.push_back(beside(path, high, left).point);
  if (to < from) std::ranges::reverse(points);
  return simplified(points);
}

std::optional<Vec2> first_crossing(std::span<const Vec3> a, std::span<const Vec3> b) {
  for (std::size_t i = 1; i < a.size(); ++i) {
    for (std::size_t j = 1; j < b.size(); ++j) {
      if (const auto share = crossing_share(a[i - 1].xy(), a[i].xy(), b[j - 1].xy(), b[j].xy())) {
        return mix(a[i - 1], a[i], *share).xy();
      }
    }
  }
  return std::nullopt;
}

void append(Points& points, std::span<const Vec3> more) { points.insert(points.end(), more.begin(), more.end()); }

Points simplified(std::span<const Vec3> points) {
  if (points.size() < 3) return {points.begin(), points.end()};
  Points kept{points.front()};
  const auto keep = [&](Vec3 point) {
    if (kept.size() > 1 && is_between(kept[kept.size() - 2], kept.back(), point)) kept.pop_back();
    kept.push_back(point);
  };
  for (const Vec3& point : points.subspan(1, points.size() - 2)) {
    if (distance(point.xy(), kept.back().xy()) > kSamePoint) keep(point);
  }
  if (kept.size() > 1 && distance(kept.back().xy(), points.back().xy()) <= kSamePoint) kept.pop_back();
  keep(points.back());
  return kept;
}

}  // namespace crossway::layout::roads

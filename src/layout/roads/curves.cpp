#include "layout/roads/curves.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include "core/angle.hpp"

namespace crossway::layout::roads {
namespace {

constexpr double kTurnSpacing = 1;
constexpr double kRoadSpacing = 2;
constexpr double kMostBendPerPoint = 10 * kDegree;
constexpr double kLeastArcAngle = 30 * kDegree;
constexpr double kLeastArcBalance = 0.2;  // Below this ratio of its two tangents, an arc would be needlessly tight.

/// A cubic Bezier curve whose handles make it a circular arc wherever the poses allow one. Slopes are rise over run.
Points bend(const Pose& from, const Pose& to, double spacing, std::array<double, 2> slopes) {
  const double angle = std::abs(turn_between(from.heading, to.heading));
  const double chord = distance(from.point.xy(), to.point.xy());
  const double handle = chord / (1.5 * (1 + std::cos(angle / 2)));
  const Vec3 first = from.point + at_height(from.heading * handle, slopes[0] * chord / 3);
  const Vec3 second = to.point - at_height(to.heading * handle, slopes[1] * chord / 3);
  const int pieces = static_cast<int>(std::ceil(std::max(3 * handle / spacing, angle / kMostBendPerPoint)));
  Points points{from.point};
  for (int i = 1; i < pieces; ++i) {
    const double t = static_cast<double>(i) / pieces;
    const Vec3 middle = mix(first, second, t);
    points.push_back(mix(mix(mix(from.point, first, t), middle, t), mix(middle, mix(second, to.point, t), t), t));
  }
  points.push_back(to.point);
  return points;
}

/// Passes through poses in plan, at an even gradient from the first to the last.
Points through_poses(std::span<const Pose> poses) {
  Points points;
  for (std::size_t i = 1; i < poses.size(); ++i) append(points, bend(poses[i - 1], poses[i], kTurnSpacing, {}));
  const Path plan(points);
  points = plan.points();
  for (std::size_t i = 1; i < points.size(); ++i) {
    points[i].z = std::lerp(poses.front().point.z, poses.back().point.z, plan.stations()[i] / plan.length());
  }
  points.push_back(poses.back().point);
  return simplified(points);
}

double gradient(Vec3 from, Vec3 to) { return (to.z - from.z) / distance(from.xy(), to.xy()); }

/// The harmonic mean, or level at a crest or a dip, keeps a height between its neighbours'.
double slope_at(std::span<const Vec3> points, std::size_t i) {
  if (i == 0) return gradient(points[0], points[1]);
  const double before = gradient(points[i - 1], points[i]);
  if (i + 1 == points.size()) return before;
  const double after = gradient(points[i], points[i + 1]);
  return before * after > 0 ? 2 * before * after / (before + after) : 0;
}

/// At either end the curve straightens out, as a road does on its way into a junction.
Vec2 heading_at(std::span<const Vec3> points, std::size_t i) {
  const auto chord = [&](std::size_t from, std::size_t to) { return unit(points[to].xy() - points[from].xy()); };
  const std::size_t last = points.size() - 1;
  if (i == 0) return unit((chord(0, 1) * 3) - chord(0, 2));
  if (i == last) return unit((chord(last - 1, last) * 3) - chord(last - 2, last));
  return chord(i - 1, i + 1);
}

}  // namespace

Points join(const Pose& from, const Pose& to) {
  const Vec2 between = to.point.xy() - from.point.xy();
  const double sine = cross(from.heading, to.heading);
  if (std::abs(turn_between(from.heading, to.heading)) > kLeastArcAngle && std::abs(sine) > 1e-3) {
    const double before = cross(between, to.heading) / sine;
    const double after = cross(from.heading, between) / sine;
    const double tangent = std::min(before, after);
    if (tangent > 0 && tangent > kLeastArcBalance * std::max(before, after)) {
      return through_poses(std::array{from, from.moved(before - tangent), to.moved(tangent - after), to});
    }
  }
  return through_poses(std::array{from, to});
}

Points curve_through(std::span<const Vec3> points) {
  if (points.size() < 3) return {points.begin(), points.end()};
  const auto pose = [&](std::size_t i) { return Pose{.point = points[i], .heading = heading_at(points, i)}; };
  Points curve;
  for (std::size_t i = 1; i < points.size(); ++i) {
    append(curve, bend(pose(i - 1), pose(i), kRoadSpacing, {slope_at(points, i - 1), slope_at(points, i)}));
  }
  return simplified(curve);
}

Points turn_round(const Pose& from, const Pose& to, const Loop& loop) {
  const Vec2 between = to.point.xy() - from.point.xy();
  const double hand = cross(from.heading, between) < 0 ? -1 : 1;
  const double gap = std::abs(cross(from.heading, between));
  const double radius = std::max(loop.radius, gap / 2);
  const double extra = (2 * radius) - gap;
  const double span = radius + loop.swing_radius;  // Between the centres of the circle and of a swing.
  const auto run_for = [&](double swing) { return std::sqrt(swing * ((2 * span) - swing)); };
  const double before = extra * loop.share_before;
  const double after = extra - before;
  const double depth = std::max({loop.least_depth, run_for(before), run_for(after) + dot(between, from.heading)});
  const Pose centre = from.moved(depth, hand * (radius - before));

  const auto on_circle = [&](double ahead, double across) {
    const Pose place = centre.moved(ahead * radius / span, hand * across * radius / span);
    return Pose{.point = place.point, .heading = left_of(unit(place.point.xy() - centre.point.xy())) * hand};
  };
  const double straight_after = depth - run_for(after) - dot(between, from.heading);
  return through_poses(std::array{from, from.moved(depth - run_for(before)), on_circle(-run_for(before), before - span),
                                  on_circle(span, 0), on_circle(-run_for(after), span - after),
                                  to.moved(-straight_after), to});
}

}  // namespace crossway::layout::roads

#include "layout/roads/drivable.hpp"

#include <algorithm>
#include <cmath>

#include "core/angle.hpp"
#include "core/vocabulary.hpp"

namespace crossway::layout::roads {
namespace {

constexpr double kFullTurn = 360 * kDegree;
constexpr double kWindow = 2;
constexpr double kEasyBend = 42 * kDegree;  // Within the window.
constexpr double kWorstBend = 85 * kDegree;
constexpr double kMostSwing = 110 * kDegree;  // All the turning that a swing adds.
constexpr double kStep = 10 * kDegree;
constexpr double kLoopRadius = 3;

/// The greatest change of heading within any window.
double sharpest_bend(const Pose& from, std::span<const Vec3> curve, const Pose& to) {
  Points points{from.moved(-kWindow).point};
  append(points, curve);
  points.push_back(to.moved(kWindow).point);
  const Path path(points);
  double least = 1;
  for (std::size_t i = 1; i + 1 < path.points().size(); ++i) {
    const Vec2 before = unit(path.points()[i].xy() - path.points()[i - 1].xy());
    for (std::size_t j = i; j + 1 < path.points().size() && path.stations()[j] < path.stations()[i] + kWindow; ++j) {
      least = std::min(least, dot(before, unit(path.points()[j + 1].xy() - path.points()[j].xy())));
    }
  }
  return std::acos(std::max(-1.0, least));
}

Vec2 turned(Vec2 heading, double angle) { return (heading * std::cos(angle)) + (left_of(heading) * std::sin(angle)); }

/// Dubins's path of an arc, a straight and an arc. Angles are positive to the left.
struct Swing {
  double radius = 0;
  double first = kForever;
  double second = 0;

  [[nodiscard]] double turning() const { return std::abs(first) + std::abs(second); }
};

Swing least_swing(const Pose& from, const Pose& to, double radius) {
  const auto sweep = [](Vec2 start, Vec2 end, double hand) {
    const double angle = turn_between(start, end);
    return angle * hand < -1e-9 ? angle + (hand * kFullTurn) : angle;
  };
  Swing best;
  for (const double first : {1.0, -1.0}) {
    for (const double second : {1.0, -1.0}) {
      const Vec2 between = to.moved(0, second * radius).point.xy() - from.moved(0, first * radius).point.xy();
      const double aside = (second - first) * radius;
      if (norm(between) <= std::abs(aside)) continue;
      const Vec2 straight = turned(unit(between), -std::asin(aside / norm(between)));
      const Swing swing{.radius = radius,
                        .first = sweep(from.heading, straight, first),
                        .second = sweep(straight, to.heading, second)};
      if (swing.turning() < best.turning()) best = swing;
    }
  }
  return best;
}

Points arc_from(const Pose& start, double radius, double angle) {
  const double inwards = std::copysign(radius, angle);
  const Vec3 centre = start.moved(0, inwards).point;
  const int pieces = 1 + static_cast<int>(std::abs(angle) / kStep);
  Points points{start.point};
  for (int i = 1; i <= pieces; ++i) {
    points.push_back(centre - at_height(left_of(turned(start.heading, angle * i / pieces)) * inwards, 0));
  }
  return points;
}

Points draw(const Pose& from, const Pose& to, const Swing& swing) {
  Points points = arc_from(from, swing.radius, swing.first);
  const Points last = arc_from(to.reversed(), swing.radius, -swing.second);
  points.insert(points.end(), last.rbegin(), last.rend());
  const Path plan(simplified(points));
  points = plan.points();
  for (std::size_t i = 1; i < points.size(); ++i) {
    points[i].z = std::lerp(from.point.z, to.point.z, plan.stations()[i] / plan.length());
  }
  return points;
}

}  // namespace

bool is_drivable(const Pose& from, std::span<const Vec3> curve, const Pose& to) {
  return sharpest_bend(from, curve, to) < kEasyBend;
}

Points awkward_join(const Pose& from, const Pose& to) {
  Points plain = join(from, to);
  const double bend = sharpest_bend(from, plain, to);
  if (bend < kEasyBend) return plain;
  const double most = std::abs(turn_between(from.heading, to.heading)) + kMostSwing;
  for (const double radius : {4.0, 3.0, 2.0}) {
    if (const Swing swing = least_swing(from, to, radius); swing.turning() < most) return draw(from, to, swing);
  }
  const Swing loop = least_swing(from, to, kLoopRadius);
  return bend < kWorstBend || loop.radius == 0 ? plain : draw(from, to, loop);
}

}  // namespace crossway::layout::roads

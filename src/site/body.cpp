#include "site/body.hpp"

namespace crossway {

// On a straight, the tangent of half the angle between body and path decays as exp(-metres / wheelbase). The angle is
// kept as a ratio, which is exact for any step and needs no trigonometry.
Vec2 trail(Vec2 facing, Vec2 direction, double metres, double wheelbase) {
  const double x = metres / wheelbase / 4;
  const double root = 1 + (x * (1 + (x / 2 * (1 + (x / 3 * (1 + (x / 4)))))));
  const double along = (1 + dot(direction, facing)) * (root * root) * (root * root);
  const double across = cross(direction, facing);
  const double square = (along * along) + (across * across);
  if (square < 1e-18) return facing;
  return (direction * ((along * along) - (across * across)) + left_of(direction) * (2 * along * across)) * (1 / square);
}

Vec2 trail_along(Vec2 facing, const Path& path, double from, double to, double wheelbase) {
  const auto& points = path.points();
  const auto& stations = path.stations();
  for (std::size_t i = path.segment_at(from); i + 1 < points.size() && stations[i] < to; ++i) {
    const double metres = std::min(to, stations[i + 1]) - std::max(from, stations[i]);
    const Vec2 direction = (points[i + 1].xy() - points[i].xy()) * (1 / (stations[i + 1] - stations[i]));
    if (metres > 0) facing = trail(facing, direction, metres, wheelbase);
  }
  return facing;
}

Vec2 settled_facing(const Path& lane, double position, const SizeClass& size) {
  const double from = std::max(0.0, position - (10 * size.wheelbase()));
  return trail_along(lane.direction_at(from), lane, from, position, size.wheelbase());
}

}  // namespace crossway

#include "core/rotation.hpp"

#include <algorithm>

namespace crossway {

Rotation Rotation::facing(Vec2 heading) {
  const double cosine = std::clamp(heading.x, -1.0, 1.0);
  return {.z = std::copysign(std::sqrt((1 - cosine) / 2), heading.y), .w = std::sqrt((1 + cosine) / 2)};
}

Rotation Rotation::standing(Vec2 heading, Vec3 normal) {
  const double size = std::sqrt(2 * (1 + normal.z));
  return Rotation{.x = -normal.y / size, .y = normal.x / size, .w = size / 2} * facing(heading);
}

Attitude attitude_of(const Rotation& rotation) {
  const Vec3 ahead = rotation.ahead();
  return {.heading = std::atan2(ahead.y, ahead.x),
          .pitch = std::asin(std::clamp(ahead.z, -1.0, 1.0)),
          .roll = std::atan2(rotation.left().z, rotation.up().z)};
}

}  // namespace crossway

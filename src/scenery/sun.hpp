#pragma once

#include <cmath>
#include <numbers>

#include "core/vec.hpp"

namespace crossway::scenery {

/// A unit vector, on a day in late spring. `seconds` is solar time since midnight, and `latitude` is in radians.
inline Vec3 towards_sun(double seconds, double latitude) {
  const double declination = std::copysign(0.2, latitude);
  const double hour_angle = std::numbers::pi * ((seconds / 43200) - 1);
  const double meridian = std::cos(declination) * std::cos(hour_angle);
  return {-std::cos(declination) * std::sin(hour_angle),
          (std::cos(latitude) * std::sin(declination)) - (std::sin(latitude) * meridian),
          (std::sin(latitude) * std::sin(declination)) + (std::cos(latitude) * meridian)};
}

}  // namespace crossway::scenery

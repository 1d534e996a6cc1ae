#pragma once

#include <algorithm>
#include <cmath>
#include <ranges>

#include "core/box.hpp"
#include "site/physical.hpp"

namespace crossway {

/// The least box round what is solid, seen from above.
inline Box footprint_of(const Prop& prop) {
  Box footprint{.centre = prop.position.xy(), .axis = unit(prop.rotation.ahead().xy())};
  for (const Vec3 corner : prop.hulls | std::views::join) {
    footprint.half_length = std::max(footprint.half_length, std::abs(corner.x));
    footprint.half_width = std::max(footprint.half_width, std::abs(corner.y));
  }
  return footprint;
}

}  // namespace crossway

#pragma once

#include "core/vec.hpp"

namespace crossway::ground {

/// Degrees, on WGS 84.
struct Place {
  double latitude = 0;
  double longitude = 0;
};

/// Metres east and north of `origin`, on the plane that touches the globe there.
Vec2 offset_from(Place origin, Place place);

}  // namespace crossway::ground

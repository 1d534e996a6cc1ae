#pragma once

#include "import/ground/globe.hpp"

namespace crossway::ground {

/// The inverse of `offset_from`.
Place place_at(Place origin, Vec2 offset);

}  // namespace crossway::ground

#pragma once

#include "scenery/scenery.hpp"

namespace crossway::scenery {

/// Groves, grass, flowers and stones, on the ground that all other passes have left open. None of it is solid, so
/// wherever a rigid-body car can go there is nothing higher than grass.
void add_vegetation(const Site& site, Scenery& scenery);

}  // namespace crossway::scenery

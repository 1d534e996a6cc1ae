#pragma once

#include "layout/drape/earthworks.hpp"
#include "site/site.hpp"

namespace crossway::layout::drape {

/// Levels the ground where paths meet or turn on a slope. Each is level from side to side, so on the slope itself one
/// would be above the other where they overlap.
void add_landings(const Site& site, const Terrain& terrain, Earthworks& earthworks);

}  // namespace crossway::layout::drape

#pragma once

#include <vector>

#include "site/counterparts.hpp"
#include "world/state.hpp"

namespace crossway::carry {

/// A car or a loose prop of the site goes on if it is defined as it was, its ground is the same, nothing has been put
/// where it is, and all that springs tie it to goes on too. Gives the ground of the cars that are at their start
/// instead.
std::vector<Taken> carry_bodies(const WorldState& from, WorldState& to);

}  // namespace crossway::carry

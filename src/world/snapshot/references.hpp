#pragma once

#include "world/state.hpp"

namespace crossway::snapshot {

/// Throws a Misfit if a state that was just read has an index that leads nowhere. Nothing else may look at it before.
void check_references(const WorldState& state);

}  // namespace crossway::snapshot

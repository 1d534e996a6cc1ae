#pragma once

// What is done with a state once it has been read. Both throw a Misfit.

#include "world/state.hpp"

namespace crossway::snapshot {

/// Compares all that the state says of its site with the site itself, for when fingerprints cannot tell.
void check_fit(const WorldState& state);

/// Works out again what a snapshot leaves out.
void rebuild(WorldState& state);

}  // namespace crossway::snapshot

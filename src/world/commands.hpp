#pragma once

#include "world/state.hpp"

namespace crossway {

/// Carries out those that are due, in the order in which they were submitted.
void apply_commands(WorldState& state);

}  // namespace crossway

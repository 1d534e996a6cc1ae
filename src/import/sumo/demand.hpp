#pragma once

#include "import/sumo/context.hpp"
#include "import/sumo/programs.hpp"
#include "scenario/scenario.hpp"

namespace crossway::sumo {

/// Reads the additional files and then the route files, in the order in which they are listed.
/// Gives the scenario its flows, the types that they use, its bus stops, and its people and their ground.
/// Signal programs go to `programs`.
void add_demand(const Context& context, Programs& programs, Scenario& scenario);

}  // namespace crossway::sumo

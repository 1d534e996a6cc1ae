#pragma once

#include "import/sumo/network.hpp"
#include "scenario/scenario.hpp"

namespace crossway::sumo {

/// Gives the scenario its roads and junctions, around an origin in their middle.
void add_roads(const Network& network, Scenario& scenario);

}  // namespace crossway::sumo

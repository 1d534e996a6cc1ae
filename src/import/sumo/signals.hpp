#pragma once

#include "import/sumo/network.hpp"
#include "import/sumo/programs.hpp"
#include "scenario/scenario.hpp"

namespace crossway::sumo {

/// Gives the scenario the signals that its movements and crosswalks name, and frees those whose signal is off or for
/// trains.
void add_signals(const Network& network, const Programs& programs, bool all_off, Scenario& scenario, Skipped& skipped);

}  // namespace crossway::sumo

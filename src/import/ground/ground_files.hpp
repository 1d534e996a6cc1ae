#pragma once

#include "scenario/scenario.hpp"

namespace crossway::ground {

/// Reads the heightmap and the GPX tracks that a scenario names, if any.
void read_ground_files(Scenario& scenario);

}  // namespace crossway::ground

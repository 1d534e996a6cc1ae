#pragma once

#include "scenario/scenario.hpp"

namespace crossway::assets {

/// Reads the skybox and the models that a scenario names, and gives each modelled building its size.
void read_assets(Scenario& scenario);

}  // namespace crossway::assets

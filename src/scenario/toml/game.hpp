#pragma once

#include "scenario/scenario.hpp"
#include "scenario/toml/reader.hpp"

namespace crossway::scenario {

/// Reads `[game]`, if there is one, once the terrain and the car models are known.
void read_game(Reader& file, Scenario& scenario);

}  // namespace crossway::scenario

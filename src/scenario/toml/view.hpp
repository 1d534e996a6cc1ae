#pragma once

#include "scenario/scenario.hpp"
#include "scenario/toml/reader.hpp"

namespace crossway::scenario {

/// `[view]`, and the models of the buildings, which have been read. Changes only what the file mentions.
void read_view(Reader& file, Scenario& scenario);

}  // namespace crossway::scenario

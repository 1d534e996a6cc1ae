#pragma once

#include <filesystem>

#include "scenario/scenario.hpp"

namespace crossway::sumo {

/// Reads a .sumocfg and the network, additional and route files that it names. Writes nothing.
Scenario read_scenario(const std::filesystem::path& file);

}  // namespace crossway::sumo

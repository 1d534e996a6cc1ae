#pragma once

#include <optional>

#include "cli/options.hpp"
#include "world/world.hpp"

namespace crossway::cli {

/// How long `run` simulates a scenario that would never end.
constexpr double kDefaultDuration = 3600;

/// Reads and lays out a scenario, prints its warnings, and restores the snapshot if one is named.
/// `if_endless` is the duration where none is given and demand never ends.
World load_world(const ScenarioOptions& options, std::optional<double> if_endless = {});

}  // namespace crossway::cli

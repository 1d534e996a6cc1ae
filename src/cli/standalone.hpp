#pragma once

#include <filesystem>
#include <string>

#include "cli/options.hpp"
#include "scenario/scenario.hpp"

namespace crossway::cli {

/// The text for `file` of a scenario that runs with no options as `loaded` does with these, but for --seed and
/// --threads. A TOML file keeps its comments, any other is imported, and a timing sheet's plan becomes a [[signal]].
std::string standalone_text(const ScenarioOptions& options, const Scenario& loaded, const std::filesystem::path& file);

}  // namespace crossway::cli

#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "cli/options.hpp"
#include "world/world.hpp"

namespace crossway::scenario {
struct Field;
}

namespace crossway::cli {

/// How long `run` simulates a scenario that would never end.
constexpr double kDefaultDuration = 3600;

/// It would never end by itself.
bool is_open_ended(const Site& site);

/// Gives the settings what the command line says of them.
void apply(const ScenarioOptions& options, RunSettings& settings);

/// What each is, and its path.
using FieldFiles = std::vector<std::pair<std::string, std::string>>;
FieldFiles files_of(const scenario::Field& field);

/// Reads and lays out a scenario, and prints its warnings. `named` gets its count sheets, timing sheets and logs.
std::pair<std::shared_ptr<const Site>, RunSettings> load_site(const ScenarioOptions& options,
                                                              FieldFiles* named = nullptr);

/// Likewise, and restores the snapshot if one is named.
/// `if_endless` is the duration where none is given and demand never ends.
World load_world(const ScenarioOptions& options, std::optional<double> if_endless = {}, FieldFiles* named = nullptr);

}  // namespace crossway::cli

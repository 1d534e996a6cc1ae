#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include "scenario/scenario.hpp"

namespace crossway {

/// Reads a scenario from TOML text. `file` is for messages. Each override is "KEY=VALUE", and is applied first.
Scenario parse_scenario(std::string_view text, const std::string& file, std::span<const std::string> overrides = {});

Scenario read_scenario(const std::filesystem::path& file, std::span<const std::string> overrides = {});

/// Applies overrides to a scenario that came from another format.
void apply_overrides(Scenario& scenario, std::span<const std::string> overrides);

}  // namespace crossway

#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "scenario/scenario.hpp"

namespace crossway {

/// Reads a scenario of any supported format, chosen by its extension, and applies `--set` overrides ("KEY=VALUE").
Scenario load_scenario(const std::filesystem::path& file, std::span<const std::string> overrides = {});

}  // namespace crossway

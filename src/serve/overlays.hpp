#pragma once

// What the engine works with and the eye does not see.

#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "world/world.hpp"

namespace crossway::serve {

/// The file at `/overlays/NAME`, made when it is asked for. Nothing for an unknown name.
std::optional<std::string> draw_overlay(const Site& site, std::string_view name);
/// The answer to the question "probes": overlays that change with each step.
nlohmann::json describe_probes(const World& world, const nlohmann::json& question);

std::vector<std::string_view> overlay_names();

}  // namespace crossway::serve

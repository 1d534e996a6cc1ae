#pragma once

#include <filesystem>
#include "scenario/scenario.hpp"

namespace crossway::assets {

/// Reads the skybox and the models that a scenario names, and gives each modelled building its size.
/// Those in `other_folder` may be shown too, like those in its own.
void read_assets(Scenario& scenario, const std::filesystem::path& other_folder = {});

}  // namespace crossway::assets

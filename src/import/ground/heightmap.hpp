#pragma once

#include <functional>
#include <optional>

#include "import/ground/globe.hpp"
#include "scenario/terrain.hpp"

namespace crossway::ground {

/// Where in the site a place on the globe is. Nothing if that is off the terrain.
using Locator = std::function<std::optional<Vec2>(Place place)>;

/// Gives a terrain the heights of its heightmap, and its size if it has none.
/// The result is empty unless the file says where on the globe it is.
Locator read_heightmap(scenario::Terrain& terrain, Warnings& warnings);

}  // namespace crossway::ground

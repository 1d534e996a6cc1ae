#pragma once

#include <functional>
#include <optional>

#include "scenery/bake/light_map.hpp"
#include "scenery/bake/occluders.hpp"

namespace crossway::scenery {

/// Hears often how much of a bake is done, from 0 to 1. Answering false cancels it, and the bake then gives nothing.
using Progress = std::function<bool(double done)>;

/// Below this rise of the sun's unit vector, its shadows are too long and too faint to bake.
constexpr double kLowestBakedSun = 0.03;

std::optional<LightMap> bake_ambient(const Scenery& scenery, const Occluders& occluders, const Progress& progress,
                                     int side = 768);
/// `towards` must rise by `kLowestBakedSun` at least.
std::optional<LightMap> bake_sun(const Scenery& scenery, const Occluders& occluders, Vec3 towards,
                                 const Progress& progress, int side = 1024);

}  // namespace crossway::scenery

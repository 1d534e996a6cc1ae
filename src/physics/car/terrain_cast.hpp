#pragma once

#include <optional>

#include "physics/space.hpp"

namespace crossway::physics {

/// `Space::cast_wheel` for a grid of heights alone, and several times as fast. The wheel moves against `up`, which must
/// be square to its axle and point above the horizon. One that starts in the ground hits it at a negative distance.
std::optional<Hit> cast_wheel_on_terrain(const Terrain& terrain, const Wheel& wheel, Vec3 up, double length);

}  // namespace crossway::physics

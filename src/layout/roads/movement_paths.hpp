#pragma once

#include <span>

#include "layout/roads/approach.hpp"

namespace crossway::layout::roads {

/// The path of a movement that has no shape of its own. Those among its `siblings` that join the same links turn
/// about the same centre.
Path movement_path(const Plan& plan, const Connection& connection, std::span<const Connection> siblings);

/// The loop at a dead end for two lines that are `gap` apart. All such loops of an arm are concentric.
Loop turning_circle(const Arm& arm, double gap);

}  // namespace crossway::layout::roads

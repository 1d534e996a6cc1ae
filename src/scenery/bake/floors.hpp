#pragma once

#include <limits>
#include <span>
#include <vector>

#include "scenery/bake/occluders.hpp"

namespace crossway::scenery {

/// The lowest surface at a place that is in the open air: the ground under a tree or a bridge, but a building's roof.
struct Floor {
  Vec3 point;
  Vec3 normal{0, 0, 1};
  /// How far above it is the next surface that faces up, such as a deck.
  double to_next = std::numeric_limits<double>::infinity();
};

/// Fastest for places in a row. Where there is nothing, the floor is the occluders' bottom.
std::vector<Floor> find_floors(const Occluders& occluders, std::span<const Vec2> places);

}  // namespace crossway::scenery

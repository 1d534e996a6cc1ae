#pragma once

#include "scenery/scenery.hpp"

namespace crossway::scenery {

enum class Plant : std::uint8_t { Broadleaf, Tall, Conifer, Palm, Bush, Grass, Flowers };

/// A plant that stands on the origin, and is about a metre high and a metre wide. It has no placements.
Copies shape_of(Plant kind);

/// Adds a plant to the scenery's copies, with a turn and a shade of green that follow from its place. Without a
/// `width` it has its usual proportions. The result holds until the next plant is added.
Placement& plant(Scenery& scenery, Plant kind, Vec3 foot, double height, double width = 0);

/// Likewise a stone, which is `size` across and partly sunk.
Placement& lay_stone(Scenery& scenery, Vec3 foot, double size);

}  // namespace crossway::scenery

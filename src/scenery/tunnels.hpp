#pragma once

#include <vector>

#include "scenery/scenery.hpp"
#include "scenery/streetscape.hpp"

namespace crossway::scenery {

/// Walls, roofs and portals for whatever lies below the ground of a map, and the cuttings that lead to them.
void add_tunnels(const Site& site, const Streetscape& streets, Scenery& scenery);

/// Convex and counter-clockwise.
using Opening = std::vector<Vec2>;
/// Takes the openings out of a mesh's faces, which are all level.
void cut_open(Mesh& mesh, const std::vector<Opening>& openings);

}  // namespace crossway::scenery

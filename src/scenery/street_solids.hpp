#pragma once

#include <vector>

#include "scenery/scenery.hpp"
#include "site/site.hpp"

namespace crossway::scenery {

/// What a rigid body can touch of a site's streets, taken from the very meshes that are drawn. Three corners make a
/// triangle, counter-clockwise from outside.
struct StreetSolids {
  std::vector<Vec3> paving;  ///< Roads, kerbs, pavements and islands.
  std::vector<Vec3> walls;   ///< Buildings, parapets, shelters, poles and trunks.
};

struct Scenery;

// The first two stages of `build_scenery`.
Scenery build_ground(const Site& site);
void add_streets(const Site& site, Scenery& scenery);

bool has_streets(const Site& site);
/// Of the level ground round streets that have no terrain.
double lawn_height(const Site& site);
/// The lawn is at the foot of these. It lies under everything, except that a map has its tunnels under it.
Bounds bounds_above_ground(const Site& site);
StreetSolids street_solids(const Site& site);

}  // namespace crossway::scenery

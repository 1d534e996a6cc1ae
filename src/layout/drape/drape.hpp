#pragma once

#include "scenario/terrain.hpp"
#include "site/site.hpp"
#include "site/terrain.hpp"

namespace crossway::layout {

/// Takes a finished site whose heights are above the ground, lifts all of it onto the terrain, and cuts and fills the
/// terrain to fit. Nothing moves in plan, so positions along tracks and conflict zones stay as they are.
/// The land under a map is not trusted as much, and is also bent towards its roads.
void drape_site(const scenario::Terrain& given, bool from_map, Terrain& terrain, Site& site);

}  // namespace crossway::layout

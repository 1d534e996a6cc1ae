#pragma once

#include "core/map_sheet.hpp"
#include "scenario/terrain.hpp"

namespace crossway::osm {

/// Puts the shore of a grid of `size`, round the origin, where the map has it: the sea's bed goes below height 0, and
/// all land above. The grid's own shore is blurred over `blur` metres. Says whether the map has any sea.
bool carve_sea(const MapSheet& sheet, Vec2 size, double blur, scenario::HeightGrid& grid);

}  // namespace crossway::osm

#pragma once

// The closed ways and multipolygons of a map, as regions.

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "import/osm/import.hpp"
#include "import/osm/street_values.hpp"
#include "shapes/region.hpp"

namespace crossway::osm {

struct Area {
  std::string id;       ///< "w12" or "r34".
  std::string subject;  ///< For notes.
  const Tags* tags = nullptr;
  shapes::Region region;
};

/// Those whose tags are `wanted` and that reach into the map's bounds. It notes what it mends and what it gives up.
std::vector<Area> areas_of(Import& import, const std::function<bool(const Tags&)>& wanted);

using Chain = std::vector<NodeIndex>;
/// Joins lines that share an end, until none do. A ring ends with the node that it starts with.
std::vector<Chain> join_chains(std::span<const Chain> lines, bool may_reverse);
std::vector<Vec2> points_of(const Map& map, std::span<const NodeIndex> nodes);

bool is_underground(const Tags& tags);

// The parts of `add_surroundings`.

void add_buildings(Import& import);
void add_cover(Import& import);
/// All that is on the right of the coastline. Where it meets the map's bounds, it goes on beyond them.
shapes::Region sea_of(Import& import);

}  // namespace crossway::osm

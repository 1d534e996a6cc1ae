#pragma once

#include <vector>

#include "import/osm/levels/heights.hpp"
#include "import/osm/levels/stations.hpp"

namespace crossway::osm {

/// From a road's surface to that of the one over it.
constexpr double kHeadroom = 5.5;

/// Parts the roads that cross or lie over each other, and keeps level those that run side by side.
void add_headroom(const Stations& stations, Heights& heights, Import& import);

/// For each place, the height that it needs over a path or a railway, or if negative under one. Otherwise zero.
std::vector<double> clearances_of_paths(const Stations& stations, const Import& import);

}  // namespace crossway::osm

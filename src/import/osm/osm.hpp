#pragma once

#include "import/osm/map.hpp"
#include "import/osm/options.hpp"
#include "scenario/scenario.hpp"

namespace crossway::osm {

/// Streams an .osm, .osm.gz or .osm.pbf file.
Map read_map(const Options& options);

Scenario make_scenario(const Map& map, const Options& options);

}  // namespace crossway::osm

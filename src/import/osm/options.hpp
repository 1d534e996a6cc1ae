#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "core/vocabulary.hpp"
#include "import/ground/globe.hpp"

namespace crossway::osm {

struct Bounds {
  ground::Place south_west;
  ground::Place north_east;
};

/// The keys of [import] for a map.
struct Options {
  std::string file;
  Source source;
  std::optional<Bounds> bbox;
  std::optional<ground::Place> origin;  ///< Keeps the site's coordinates the same for a download of other bounds.
  std::optional<DrivingSide> driving_side;
  std::string elevation;
  std::vector<std::string> keep_apart;  ///< Junctions that are not to be merged.
  double traffic = 1;                   ///< Each multiplies the default demand.
  double people = 1;
};

}  // namespace crossway::osm

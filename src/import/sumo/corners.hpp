#pragma once

// The places at which footways meet.

#include <string>
#include <vector>

#include "import/sumo/footways.hpp"

namespace crossway::sumo {

/// One end of a footway.
struct Door {
  EdgeId edge;
  bool at_end = false;
  auto operator<=>(const Door&) const = default;

  [[nodiscard]] Vec3 on(const Footway& way) const { return at_end ? way.path.points().back() : way.path.points()[0]; }
};

/// A walking area or, in a network that has none, a whole junction.
struct Corner {
  std::string id;
  int line = 0;
  const Lane* paving = nullptr;  ///< None where people share the ground with vehicles.
  std::vector<Door> doors;       ///< In order round it.
};

std::vector<Corner> corners_of(const Network& network, const Table<EdgeId, Footway>& ways);

}  // namespace crossway::sumo

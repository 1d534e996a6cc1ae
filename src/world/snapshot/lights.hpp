#pragma once

// What signals show, in terms that outlast their plans.

#include <vector>

#include "world/snapshot/document.hpp"
#include "world/state.hpp"

namespace crossway::snapshot {

struct Showing {
  std::vector<Aspect> aspects;  ///< By group.
  double elapsed = 0;
  double progress = 0;  ///< The share of its stages that come before this one.
};

Json write_showing(const Showing& showing);
Json write_lights(const WorldState& state);

/// Puts each signal that `lights` names at the stage that best fits what it showed, and the grants that vehicles hold.
void resume_lights(const Json& lights, WorldState& state);

}  // namespace crossway::snapshot

#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "import/utdf/nodes.hpp"
#include "scenario/roads.hpp"

namespace crossway::utdf {

struct GroupedLane {
  scenario::Lane lane;
  std::vector<const LaneGroup*> groups;  ///< Those that use it.
};

/// From the kerb. A group is left out unless it `leads_on`. Without any, the link has plain lanes.
std::vector<GroupedLane> lanes_of(const Approach& approach, const std::function<bool(const LaneGroup&)>& leads_on);

/// How many run the whole length of the link.
int full_lanes(const Approach* approach);

}  // namespace crossway::utdf

#pragma once

#include <vector>

#include "import/sumo/network.hpp"
#include "scenario/roads.hpp"

namespace crossway::sumo {

/// A speed limit of zero, which SUMO allows, would hold a vehicle for ever.
constexpr double kLowestSpeedLimit = 0.1;

/// The ways through a junction that road vehicles can take, with their right of way, in the file's coordinates.
std::vector<scenario::Movement> movements_of(const Network& network, const Node& node);

}  // namespace crossway::sumo

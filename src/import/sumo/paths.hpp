#pragma once

#include <span>
#include <vector>

#include "import/sumo/network.hpp"

namespace crossway::sumo {

/// The roads that a class can drive on to from an edge. One may be listed more than once.
std::vector<EdgeId> successors(const Network& network, EdgeId edge, VehicleClass vehicle_class);

/// Whether a class can drive these edges, each straight after the one before.
bool is_drivable(const Network& network, std::span<const EdgeId> edges, VehicleClass vehicle_class);

struct Ends {
  EdgeId from;  ///< None if there is no way.
  EdgeId to;
};

/// The ends of the quickest way from any of `sources` to any of `targets`.
Ends quickest_ends(const Network& network, std::span<const EdgeId> sources, std::span<const EdgeId> targets,
                   VehicleClass vehicle_class);

}  // namespace crossway::sumo

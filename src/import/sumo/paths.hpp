#pragma once

#include <span>

#include "import/sumo/network.hpp"

namespace crossway::sumo {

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

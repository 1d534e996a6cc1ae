#pragma once

#include "site/network.hpp"

namespace crossway::traffic {

/// What drivers on a lane add to their time gap, so that a queue of ordinary cars leaves at its saturation flow.
double extra_headway(const Track& lane);

/// A driver's time gap from such a lane on. Riders keep their own.
float headway_on(const VehicleType& type, double extra);

}  // namespace crossway::traffic

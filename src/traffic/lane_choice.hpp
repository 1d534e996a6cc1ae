#pragma once

#include "traffic/traffic.hpp"

namespace crossway::traffic {

/// How long a driver likes to take over a change of lane.
constexpr double kEasySwerveSeconds = 2.6;
/// The seconds of extra cost to its route for which a driver goes round something that has stopped.
constexpr double kDetourRoundStop = 30;

/// The lane alongside that a driver would rather be in, for its route or for speed. None if its own will do.
TrackId wanted_lane(Traffic& traffic, const Vehicle& vehicle, const Slot& slot);

}  // namespace crossway::traffic

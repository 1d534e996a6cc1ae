#pragma once

#include "traffic/traffic.hpp"

namespace crossway::traffic {

/// The vehicle that keeps this one standing, if one does.
Ref held_by(const Traffic& traffic, const Vehicle& vehicle);

/// Counts and reports a vehicle of the demand that goes without arriving.
void count_removal(Traffic& traffic, const Request& request, TrackId track, double position);

}  // namespace crossway::traffic

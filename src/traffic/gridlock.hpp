#pragma once

#include "traffic/traffic.hpp"

namespace crossway::traffic {

/// The vehicle that keeps this one standing, if one does.
Ref held_by(const Traffic& traffic, const Vehicle& vehicle);

/// Lists those of a block whom `untangle` will look at in this step. It is done while their slots are in the cache.
void list_standing(Traffic& traffic, std::size_t block);

/// Counts and reports a vehicle of the demand that goes without arriving.
void count_removal(Traffic& traffic, const Request& request, TrackId track, double position);

}  // namespace crossway::traffic

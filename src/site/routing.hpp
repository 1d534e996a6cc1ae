#pragma once

#include <functional>
#include <vector>

#include "site/site.hpp"

namespace crossway {

/// Whether a class may use a track and, for a movement, the lanes at both of its ends.
bool permits(const Site& site, TrackId track, VehicleClass vehicle_class);

/// Whether a class can get from one link straight to the other.
bool joins(const Site& site, LinkId from, LinkId to, VehicleClass vehicle_class);

/// The junction itself, and all that a ring joins it to.
std::vector<JunctionId> round_the_ring(const Site& site, JunctionId junction);

/// What a route pays for a movement and the lane after it.
double seconds_through(const Site& site, const Track& movement);

/// The quickest way at the speed limits from the start of `from` to the end of `to`, both included, using only the
/// movements that `usable` accepts. Empty if there is none. Ties fall the same way on every platform.
/// Its cost grows with the part of the site that is nearer than `to`, and not with the whole.
std::vector<LinkId> quickest_route(const Site& site, LinkId from, LinkId to,
                                   const std::function<bool(TrackId)>& usable);

}  // namespace crossway

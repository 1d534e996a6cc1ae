#pragma once

// How vehicles share crossings with walkers. A vehicle can always stop before any zone of a crossing that it has not
// taken; site/crossing_use.hpp has the other half of the argument.

#include <algorithm>
#include <span>

#include "traffic/traffic.hpp"

namespace crossway::traffic {

inline bool has_taken(const Vehicle& vehicle, const Leg& leg, const CrossingZone& zone) {
  return std::ranges::any_of(vehicle.passes, [&](const Pass& held) {
    return held.start == leg.start + zone.start && held.track == leg.track && held.crossing == zone.crossing;
  });
}

/// Calls `visit(Pass)` for each zone on a vehicle's path that it has neither taken nor left behind.
template <class Visit>
void for_each_untaken(const Traffic& traffic, const Vehicle& vehicle, double mile, Visit visit) {
  for (const Leg& leg : vehicle.legs) {
    if (!leg.has_crossings) continue;
    for (const CrossingZone& zone : traffic.passage(vehicle, leg.track).crossings) {
      if (leg.start + zone.end < mile || has_taken(vehicle, leg, zone)) continue;
      visit(Pass{.crossing = zone.crossing,
                 .track = leg.track,
                 .start = leg.start + zone.start,
                 .end = leg.start + zone.end,
                 .band = zone.band});
    }
  }
}

/// The start of the first such zone, if that comes before its horizon.
double first_untaken(const Traffic& traffic, const Vehicle& vehicle, double mile);
/// Likewise, at no cost to a site without crossings.
inline double crossing_gate(const Traffic& traffic, const Vehicle& vehicle, double mile) {
  return traffic.crossing_uses.empty() ? kForever : first_untaken(traffic, vehicle, mile);
}

/// Takes the zones that a vehicle stands in, or could not stop before. False if a walker is in the way.
bool take_crossings_underfoot(Traffic& traffic, Vehicle& vehicle);

/// Whether a driver who would pass through these zones must give way. It also notes that the driver is waiting.
bool yields_to_walkers(Traffic& traffic, Vehicle& vehicle, std::span<const Pass> passes, bool sure);

/// Whether it is on a crossing at which people are waiting.
bool stands_in_walkers_way(const Traffic& traffic, const Vehicle& vehicle);

/// Whether the vehicle can get to `end` whatever anyone else does.
bool is_sure_to_reach(const Traffic& traffic, const Vehicle& vehicle, double end);

/// Tells the crowd which bands are taken, and where it may step off the kerb.
void publish_crossings(Traffic& traffic);

}  // namespace crossway::traffic

#pragma once

// The driver model. A comfortable wish is proposed, and the safety invariant caps it: a vehicle can always stop before
// its horizon, before each zone that another takes first, and behind wherever its leaders could stop.

#include "traffic/sight.hpp"

namespace crossway::traffic {

struct Choice {
  double wish = kForever;  ///< The speed that the driver would like after this step.
  double room = kForever;  ///< The distance within which the vehicle must remain able to stop.
  Ref held_by;             ///< The vehicle that sets the wish, if one does.

  void prefer(double speed, Ref cause = {}) {
    if (speed >= wish) return;
    wish = speed;
    held_by = cause;
  }
};

/// The distance within which a driver may have to react in this step.
inline double reaction_distance(const Slot& slot, double speed, double step) {
  const double soon = speed + (slot.acceleration * step);
  return stopping_distance(soon, slot.easy_braking()) + (soon * ((2 * step) + 0.2)) + 4;
}

void follow(const Traffic& traffic, Seen me, Seen leader, Choice& choice);

/// Everything beyond the vehicle ahead on the same track: gates, bends, stops, zones and further leaders.
void look_ahead(const Traffic& traffic, const Vehicle& vehicle, const Slot& slot, Choice& choice);

/// The mile before which a vehicle that is now at `mile` must be able to stop, for the sake of one zone.
double limit_of(const Wait& wait, double mile, double foe_mile, double foe_speed);

/// The speed that a driver would like on a track, bends aside.
double wish_on(const Traffic& traffic, const Vehicle& vehicle, TrackId track);
/// Likewise, in the track's tightest bend.
double slowest_wish_on(const Traffic& traffic, const Vehicle& vehicle, TrackId track);

}  // namespace crossway::traffic

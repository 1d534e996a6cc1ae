#pragma once

// Which lane a rider wants: the cycle lane or the kerb lane, for as long as its route allows. And how it gets
// from one to the next.

#include "traffic/sight.hpp"

namespace crossway::traffic {

/// Whether it is of a kind that keeps to the kerb, even if it is too large for a file.
inline bool keeps_to_kerb(const Traffic& traffic, const Vehicle& vehicle) {
  return is_rider(traffic.site->types[vehicle.type].kind);
}

/// The index of the lane of a link in which a rider belongs: one that cars may not use, or else the kerb lane.
int home_lane(const Traffic& traffic, const Vehicle& vehicle, LinkId link);

/// The least time in which a rider gets from a file of one lane to a file of the next, which may be more than a lane's
/// width.
inline double seconds_to_cross(const Track& from, const Track& to) {
  return 0.45 * (std::max(from.width, to.width) + 0.8);
}

/// Whether a vehicle in files is looking for a gap in the next lane, which it must soon be in.
bool needs_next_lane(const Vehicle& vehicle, const Slot& slot);

/// Whether a rider makes the change that its route calls for now. It leaves its own lane as late as it can.
bool is_time_to_change(const Traffic& traffic, const Vehicle& vehicle, const Slot& slot);

/// Whether it is so near to the last place for that, or to a queue, that it asks drivers to hold back.
bool must_push_across(const Traffic& traffic, const Vehicle& vehicle, const Slot& slot);

/// The next lane towards its own, if a rider is out of that and has no need to be for a good way.
TrackId lane_towards_home(const Traffic& traffic, const Vehicle& vehicle, const Slot& slot);

/// A vehicle fills both lanes while it changes, so it must not be beside anyone.
bool is_alone(const Traffic& traffic, Vehicle& vehicle, const Slot& slot);

/// A rider makes for the nearest file of the new lane.
void leave_files(const Traffic& traffic, Vehicle& vehicle, Slot& slot, TrackId to, double position, double swerve);

/// A rider follows more closely than a car, so in a queue it would stay level with the car beside it for ever.
Seen one_to_drop_behind(const Traffic& traffic, Seen me, TrackId lane);

}  // namespace crossway::traffic

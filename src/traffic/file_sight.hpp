#pragma once

// What a vehicle in files sees ahead.

#include "traffic/files.hpp"

namespace crossway::traffic {

/// Everyone ahead who may matter before the mile `until`, in miles. On each leg, that is up to the first who fills it.
/// Legs that start beyond the mile `last_leg` are left out. The list lasts until the next call.
const std::vector<Seen>& all_ahead(const Traffic& traffic, const Vehicle& vehicle, const Slot& slot, double until,
                                   double last_leg);

/// The leg of the observer on which a vehicle that it sees now is, unless that one has turned off.
const Leg* leg_under(const Traffic& traffic, const Vehicle& vehicle, Seen leaver);

/// The movement out of `lane` that a rider is on, if that is so long that nobody beyond it has a tail on the lane.
TrackId plain_exit_of(const Traffic& traffic, TrackId lane, const Slot& slot);

/// The mile from which a vehicle's path does not keep `file` clear of the files beyond it. It may lie behind.
double next_pinch(const Traffic& traffic, const Vehicle& vehicle, double mile, int file);

}  // namespace crossway::traffic

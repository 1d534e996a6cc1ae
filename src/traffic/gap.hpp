#pragma once

// Joining a lane from the side: by changing into it, or by starting on it.

#include "traffic/sight.hpp"

namespace crossway::traffic {

/// The vehicle that would be ahead of a newcomer at `position`.
Seen leader_at(const Traffic& traffic, TrackId lane, double position);

/// Whether `follower` can stay behind `leader` without braking hard, keeping `share` of its usual time gap.
bool is_easy_behind(const Traffic& traffic, Seen follower, Seen leader, double share);

/// Whether a vehicle has been granted its way out of the end of a lane that it is on or coming to.
bool is_cleared_to_leave(const Traffic& traffic, Seen seen, TrackId lane);

/// A vehicle behind `newcomer` that it would endanger or inconvenience, or nothing.
Seen bothered_follower(const Traffic& traffic, TrackId lane, Seen newcomer, double share);

}  // namespace crossway::traffic

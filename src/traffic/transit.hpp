#pragma once

// Most of those whom the hot loop cannot decide for are only driving through a junction that they were granted, and
// wait for nobody. All that matters to them is who is on the next two tracks, and the bends. Their slots name those
// tracks, so the rest of the vehicle need not be fetched. The rules are those of a whole look.

#include "traffic/traffic.hpp"

namespace crossway::traffic {

/// Sets a slot's `transit`. `heeds_from` is the first mile at which anything matters but leaders and the road.
void plan_transit(const Vehicle& vehicle, double heeds_from, Slot& slot);

/// Picks the speeds of a block's `in_transit`.
void drive_through(const Traffic& traffic, Errands& errands);

}  // namespace crossway::traffic

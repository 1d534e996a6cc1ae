#pragma once

// The whole look at a vehicle, which it gets near gates, bends and others' zones, and which leaves in its slot how far
// it can then go without one.

#include "traffic/driver.hpp"

namespace crossway::traffic {

constexpr float kSqueezeSpeed = 2;

/// Picks a vehicle's speed with everything in view, and notes what it needs of later phases.
void attend(Traffic& traffic, Slot& slot, Choice choice, Errands& errands);

/// Copies into the slot what lets the coming steps do without the rest of the vehicle. Where the vehicle is at hand,
/// this is much cheaper than to leave the slot awake.
void summarise(const Traffic& traffic, const Vehicle& vehicle, Slot& slot);

}  // namespace crossway::traffic

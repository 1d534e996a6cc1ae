#pragma once

// Keeping a vehicle's legs, and what it holds on them, up to date.

#include "traffic/traffic.hpp"

namespace crossway::traffic {

/// A slot at rest, with the figures of the vehicle's type.
Slot make_slot(const Traffic& traffic, const Vehicle& vehicle, double position);

/// The mile beyond which the vehicle has nothing more to do with its oldest leg.
double release_mile(const Vehicle& vehicle, const Slot& slot);

void claim(Traffic& traffic, const Vehicle& vehicle, Leg& leg);
void unclaim(Traffic& traffic, const Vehicle& vehicle, Leg& leg);
void release_oldest_leg(Traffic& traffic, Vehicle& vehicle);

/// Brings a slot in line with the legs that its vehicle has left behind or released.
void note_legs(const Traffic& traffic, const Vehicle& vehicle, Slot& slot);
/// Likewise after any change to the legs ahead.
void refresh(const Traffic& traffic, const Vehicle& vehicle, Slot& slot);

/// Takes a vehicle off the road, with everything that it holds.
void take_off(Traffic& traffic, Vehicle& vehicle);

}  // namespace crossway::traffic

#pragma once

// An edit makes a new site, and so a new world. This lets the run go on in it.

#include "world/world.hpp"

namespace crossway {

/// Takes into `to`, which has not been stepped, all of `from` that the change of site leaves as it was: the clock, the
/// scales, the signals, and each vehicle, walker and rigid body whose ground is the same. The rest starts again.
/// `from` is between ticks. A run starts again as a whole, keeping only its scales, if it has finished, if it is a
/// game, or if its step, seed, clock or driving side has changed.
void carry_over(const World& from, World& to);

}  // namespace crossway

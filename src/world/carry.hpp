#pragma once

// An edit makes a new site, and so a new world. This lets the run go on in it.

#include "world/world.hpp"

namespace crossway {

/// Takes into `to`, which has not been stepped, all of `from` that the change of site leaves as it was: the clock, the
/// scales, the signals, and each vehicle, walker and rigid body whose ground is the same. The rest starts again.
/// `from` is between ticks. A run that is over its duration, or is a game, starts again as a whole.
void carry_over(const World& from, World& to);

}  // namespace crossway

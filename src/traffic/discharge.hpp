#pragma once

// How a queue leaves a signal. A safe-speed driver alone closes up on a leader that is pulling away, and needs less
// time for each car the faster the road. Real queues leave at one headway from about the fifth car on, so on a lane
// with a saturation flow drivers also keep a time from bumper to bumper.

#include "traffic/sight.hpp"

namespace crossway::traffic {

/// Sets the time gaps that a driver keeps on the present leg. Riders keep their own.
void adopt_headway(const Traffic& traffic, const Vehicle& vehicle, Slot& slot);

/// How long the first driver of a queue takes to set off at green.
double reaction_time(const Traffic& traffic, const Slot& slot);

}  // namespace crossway::traffic

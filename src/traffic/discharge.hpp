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

/// The share of their acceleration that drivers use while they move off with the road clear.
inline double moving_off(const Slot& slot, double step) {
  constexpr double kAtRest = 0.45;
  constexpr double kForEachMetreASecond = 0.1;
  return kAtRest + (kForEachMetreASecond * (slot.speed + (kAtRest * slot.acceleration * step / 2)));
}

/// The speed that keeps `Slot::spacing_time` behind a leader.
inline double pacing_speed(Seen me, Seen leader, double step) {
  constexpr double kCarLength = 4.5;
  // The time is to where the leader is now, so it must allow for speeding up to the leader's pace.
  constexpr double kPaceShare = 0.5;
  constexpr double kCoasting = 0.7;
  const Slot& slot = *me.slot;
  const double pace = leader.slot->speed;
  const double spacing = leader.rear() - me.front() + kCarLength + ((pace - (slot.speed / 2)) * step) -
                         (slot.spacing_time * kPaceShare * std::max(0.0, pace - slot.speed));
  return std::max(spacing / (slot.spacing_time + (step / 2)), slot.speed - (kCoasting * step));
}

}  // namespace crossway::traffic

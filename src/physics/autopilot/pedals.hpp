#pragma once

#include "physics/autopilot/plan.hpp"

namespace crossway::physics::autopilot {

struct Pace {
  double speed = 0;         ///< Negative backwards. At zero the car is stopped and held.
  double acceleration = 0;  ///< How fast its size is about to grow.
};

/// Sets the throttle and the brake, never both.
void work_pedals(const Situation& now, const Pace& pace, Feet& feet, CarControls& controls);

}  // namespace crossway::physics::autopilot

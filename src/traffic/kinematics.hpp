#pragma once

// Speeds for the next step. Within a step acceleration is constant, except that a vehicle may come to rest early.

#include <algorithm>
#include <cmath>

namespace crossway::traffic {

/// Every vehicle can brake this hard, and none brakes harder. Safety rests on it being the same for all.
constexpr double kHardBraking = 7;

constexpr double stopping_distance(double speed, double braking = kHardBraking) {
  return speed * speed * (0.5 / braking);
}

/// The highest speed after this step from which the vehicle, carrying on for `headway` and then braking, stops within
/// `room` of where it is now. A steady gap therefore does not depend on the step.
inline double speed_within(double room, double speed, double braking, double headway, double step) {
  const double rest = room - (speed * step / 2);
  const double lag = braking * (headway + (step / 2));
  return rest <= 0 ? 0 : std::sqrt((lag * lag) + (2 * braking * rest)) - lag;
}

/// How long it takes to cover `metres`, speeding up to `top`.
inline double time_to_cover(double metres, double speed, double acceleration, double top) {
  if (metres <= 0) return 0;
  if (speed >= top) return metres / top;
  const double run_up = ((top * top) - (speed * speed)) / (2 * acceleration);
  if (metres < run_up) return (std::sqrt((speed * speed) + (2 * acceleration * metres)) - speed) / acceleration;
  return ((top - speed) / acceleration) + ((metres - run_up) / top);
}

}  // namespace crossway::traffic

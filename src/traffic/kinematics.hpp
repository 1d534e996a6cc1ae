#pragma once

// Speeds for the next step. Within a step acceleration is constant, except that a vehicle may come to rest early.

#include <algorithm>
#include <cmath>

#include "traffic/following.hpp"

namespace crossway::traffic {

constexpr double stopping_distance(double speed, double braking = kHardBraking) {
  return following::stopping_distance(speed, braking);
}

inline double speed_within(double room, double speed, double braking, double headway, double step) {
  return following::speed_within(room, speed, braking, headway, step);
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

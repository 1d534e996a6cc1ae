#pragma once

// The published figures that the experiments are compared with. The engine knows none of them.

#include <algorithm>
#include <cmath>

namespace crossway::handbook {

/// The Highway Capacity Manual's control delay at an isolated fixed-time signal, over a quarter of an hour.
inline double control_delay(double cycle, double green, double flow, double saturation) {
  constexpr double kHours = 0.25;
  const double share = green / cycle;
  const double uniform = 0.5 * cycle * (1 - share) * (1 - share) / (1 - (std::min(1.0, saturation) * share));
  const double over = saturation - 1;
  return uniform + (900 * kHours * (over + std::sqrt((over * over) + (4 * saturation / (flow * share * kHours)))));
}

/// Its capacity of a permitted left turn: a critical gap of 4.5 s and a follow-up time of 2.5 s.
inline double permitted_left_capacity(double oncoming) {
  return oncoming * std::exp(-oncoming * 4.5 / 3600) / (1 - std::exp(-oncoming * 2.5 / 3600));
}

/// Weidmann's speed of walkers, at so many to the square metre.
inline double walking_speed(double density) { return 1.34 * (1 - std::exp(-1.913 * ((1 / density) - (1 / 5.4)))); }

}  // namespace crossway::handbook

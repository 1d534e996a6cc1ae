#pragma once

// How fast the people of a <vType> walk.

#include <span>

#include "core/vocabulary.hpp"

namespace crossway::sumo {

struct WalkerType {
  double desired_speed = 1.39;
  double max_speed = 10.44;
  Spread factor{.mean = 1, .deviation = 0.1};
  double share = 1;  ///< In a distribution.
};

/// One spread with the mean and deviation of all the types together.
Gait gait_of(std::span<const WalkerType> types);

}  // namespace crossway::sumo

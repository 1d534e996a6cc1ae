#pragma once

#include "core/vec.hpp"

namespace crossway::physics {

/// A straight piece of one of an autopilot's rays.
struct SensorRay {
  Vec3 from;
  Vec3 to;
  bool hit = false;  ///< It ends on an obstacle.
};

}  // namespace crossway::physics

#pragma once

#include <cstdint>
#include <vector>

#include "physics/sensor_ray.hpp"
#include "serve/overlays/drawings.hpp"
#include "world/world.hpp"

namespace crossway::serve {

enum class DetectorState : std::uint8_t {
  Unheeded,  ///< Free, at a signal that runs by the clock.
  Free,
  Occupied  ///< A body was over it during the last step.
};

/// In the order of `detectors_of`.
std::vector<DetectorState> read_detectors(const World& world);
std::vector<DetectorState> read_detectors(const World& world, const std::vector<Detector>& detectors);
/// Of the few autopilots that are nearest to a point.
std::vector<physics::SensorRay> rays_near(const World& world, Vec2 point);

}  // namespace crossway::serve

#include "traffic/discharge.hpp"

#include <algorithm>

namespace crossway::traffic {

double extra_headway(const Track& lane) {
  if (lane.saturation_flow <= 0) return 0;
  const VehicleType car;
  return (1 / lane.saturation_flow) - ((car.length + car.min_gap) / std::min(11.0, lane.speed_limit)) - car.headway;
}

float headway_on(const VehicleType& type, double extra) {
  constexpr double kLeastHeadway = 0.3;
  const double least = std::min(type.headway, kLeastHeadway);
  return static_cast<float>(is_rider(type.kind) ? type.headway : std::max(least, type.headway + extra));
}

}  // namespace crossway::traffic

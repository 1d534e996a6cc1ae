#pragma once

#include "physics/car/car.hpp"
#include "physics/car/chassis.hpp"

namespace crossway::physics {

/// Adds the drag of air, and the drag and lift of water. Drowns the engine if its intake is under water.
void meet_air_and_water(const CarStep& step, CarState& state, Chassis& chassis);

}  // namespace crossway::physics

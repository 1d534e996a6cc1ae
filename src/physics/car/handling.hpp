#pragma once

// What a driver knows of a car.

#include "core/car_model.hpp"

namespace crossway::physics {

/// Without slip, a car turns like a bicycle: its path bends by tan(steering angle) / wheelbase at the pivot.
struct Steering {
  double pivot = 0;  ///< The point that does not move sideways, ahead of the centre of mass: as a rule the rear axle.
  double wheelbase = 0;  ///< From the pivot to where a wheel would take the whole steering angle.
};
Steering steering_of(const CarModel& model);

/// Of the pivot's path, at full lock.
double turning_radius(const CarModel& model);

/// At the tyres, at full throttle in the best gear; for a negative speed, in reverse. Part throttle gives that share of
/// it in any gear.
double drive_force(const CarModel& model, double speed);

/// For angles up to 1.2 or so, with the same bits on every platform.
constexpr double tangent(double angle) {
  const double square = angle * angle;
  return angle * (945 - (square * (105 - square))) / (945 - (square * (420 - (15 * square))));
}

}  // namespace crossway::physics

#pragma once

#include "core/car_model.hpp"
#include "core/ground_vocabulary.hpp"

namespace crossway::physics {

/// How a car lies against a mark that moves along a road, and what the mark is doing.
struct Pursuit {
  double lag = 0;    ///< How far the mark is ahead.
  double aside = 0;  ///< How far its line is to the left.
  double turn = 0;   ///< The sine of the angle by which that line points to the left of the car.
  double speed = 0;
  double acceleration = 0;
  double bend = 0;  ///< Of its rear axle's path, to the left.
};

/// The controls that bring a car to the mark and keep it there. `slope` is the sine of the climb.
CarControls pursue(const CarModel& model, double speed, double slope, const Pursuit& mark);

}  // namespace crossway::physics

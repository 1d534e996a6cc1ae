#pragma once

#include "traffic/vehicle.hpp"

namespace crossway::traffic {

/// What a rigid-body car means for one vehicle, in this step.
struct Caution {
  Ref vehicle;
  CarId car;
  double mile = kForever;  ///< At which the vehicle would come too near.
  double speed = 0;        ///< Of the car, along the vehicle's path there.
  double wish = kForever;
  double room = kForever;
  bool is_forecast = false;  ///< The car is not there yet, but has right of way or cannot stop.
};

}  // namespace crossway::traffic

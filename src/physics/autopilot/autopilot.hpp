#pragma once

#include <memory>

#include "physics/autopilot/state.hpp"
#include "physics/car/car.hpp"

namespace crossway::physics {

/// What follows from a car and its course alone. It is made once, and not saved.
struct DrivingPlan;
std::shared_ptr<const DrivingPlan> plan_driving(const Physical& physical, CarId car);

/// Chooses the controls for a step, and keeps the laps and path errors of `record`. A default `Autopilot` finds its
/// place on the course by itself. Cars are steered on several threads at once.
CarControls steer(const DrivingPlan& plan, const CarStep& step, const CarState& state, Autopilot& pilot,
                  CarRecord& record);

/// Where on its course a car that must be reset would best start again, and which way it would face there.
struct Restart {
  Vec2 position;
  Vec2 heading;
};
Restart restart_of(const DrivingPlan& plan, const Autopilot& pilot);
/// The car has been moved, or someone else has driven it.
void lose_place(Autopilot& pilot);

}  // namespace crossway::physics

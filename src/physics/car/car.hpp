#pragma once

// A car's wheels, tyres and drivetrain. They move its body only by forces.

#include <vector>

#include "physics/car/state.hpp"
#include "physics/poses.hpp"
#include "physics/sensor_ray.hpp"
#include "physics/space.hpp"

namespace crossway::physics {

/// A force through a body's centre of mass, and a torque.
struct Push {
  BodyId body;
  Vec3 force;
  Vec3 torque;
};

/// One car in one step.
struct CarStep {
  const CarModel* model = nullptr;
  const Terrain* terrain = nullptr;
  const Space* space = nullptr;
  BodyId body;
  Motion motion;
  double seconds = 0;
  const Table<PropId, Prop>* props = nullptr;  ///< For the mass of a loose one under a wheel.
  std::vector<SensorRay>* rays = nullptr;      ///< If given, an autopilot lists here what it casts.
};

/// Without an owner.
BodyPlan body_of(const CarModel& model);
/// Standing on its springs, and rolling at `speed` in a fitting gear.
CarState fresh_state(const CarModel& model, double speed);

/// Advances the car's own state, and adds what pushes its body, and any loose body under a wheel, to `pushes`.
/// Cars are driven on several threads at once.
void drive(const CarStep& step, const CarControls& controls, CarState& state, std::vector<Push>& pushes);

/// Fills in the rpm, the gear and the wheels, and lights the brake lights if the throttle is braking.
void show(const CarModel& model, const CarState& state, CarPose& pose);

}  // namespace crossway::physics

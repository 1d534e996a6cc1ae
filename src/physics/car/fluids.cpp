#include "physics/car/fluids.hpp"

#include <algorithm>

#include "physics/car/suspension.hpp"

namespace crossway::physics {
namespace {

constexpr double kWaterDrag = 450;  // Newtons on each square metre at 1 m/s.
constexpr double kWaves = 1;        // Making waves costs as much as this many m/s more would.
constexpr double kLift = 0.6;       // Of its weight, when it is all under water: a car floods, and does not float.

/// The force of a drag that is `damping` × the velocity at the end of the step, which can never turn it round.
Vec3 drag_on(Vec3 velocity, double damping, double mass, double seconds) {
  return velocity * (-damping / (1 + (damping * seconds / mass)));
}

/// Each wheel takes the part of the body above it.
void wade(const CarStep& step, const CarState& state, double level, Chassis& chassis) {
  const CarModel& model = *step.model;
  const double share = 1 / static_cast<double>(model.wheel_count());
  const double depth = model.height - model.clearance;
  for (std::size_t i = 0; i < state.wheels.size(); ++i) {
    const Vec3 own = wheel_centre(model, i, state.wheels[i].travel, state.wheels[i].strut);
    const auto soak = [&](Vec3 middle, double height, double width, double lift) {
      const double bottom = middle.z - (height / 2);
      const double wet = std::min(height, level - bottom);
      if (wet <= 0) return;
      const Vec3 point = at_height(middle.xy(), bottom + (wet / 2));
      const Vec3 velocity = step.motion.velocity_at(point);
      const double damping = kWaterDrag * wet * width * (length_of(velocity) + kWaves);
      const Vec3 force =
          drag_on(velocity, damping, model.mass * share / 4, step.seconds) + Vec3{.z = lift * wet / height};
      chassis.add(force, cross(point - step.motion.position, force));
    };
    // The wheels behind run in the wake of the first.
    soak(step.motion.point(own), 2 * model.tyre.radius, 2 * model.tyre.width * share, 0);
    soak(step.motion.point({own.x, own.y, model.clearance + (depth / 2) - model.mass_height}), depth,
         model.width * share, kLift * model.mass * kGravity * share);
  }
}

}  // namespace

void meet_air_and_water(const CarStep& step, CarState& state, Chassis& chassis) {
  const CarModel& model = *step.model;
  const Vec3 velocity = step.motion.velocity;
  chassis.add(drag_on(velocity, model.drag * length_of(velocity), model.mass, step.seconds), {});
  if (!step.terrain->water_level) return;
  const double level = *step.terrain->water_level;
  wade(step, state, level, chassis);
  const Vec3 intake{model.axles.front().ahead, 0, model.engine.intake_height - model.mass_height};
  if (step.motion.point(intake).z < level) state.drowned = true;
}

}  // namespace crossway::physics

#include "physics/car/car.hpp"

namespace crossway::physics {

BodyPlan body_of(const CarModel& model) {
  BodyPlan plan{.hulls = {{}, {}}, .mass = model.mass, .inertia = {400, 1700, 1800}};
  for (const double y : {-model.width / 2, model.width / 2}) {
    for (const double z : {-model.mass_height, model.height - model.mass_height}) {
      plan.hulls[0].append_range(Hull{{0, y, z}, {model.length / 2, y, z}});
      plan.hulls[1].append_range(Hull{{0, y, z}, {-model.length / 2, y, z}});
    }
  }
  return plan;
}
CarState fresh_state(const CarModel& model, double /*speed*/) {
  return {.wheels = std::vector<WheelState>(model.wheel_count())};
}
void drive(const CarStep& /*step*/, const CarControls& /*controls*/, CarState& /*state*/,
           std::vector<Push>& /*pushes*/) {}
void show(const CarModel& model, const CarState& /*state*/, CarPose& pose) { pose.wheels.resize(model.wheel_count()); }

}  // namespace crossway::physics

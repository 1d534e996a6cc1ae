#include "physics/car/handling.hpp"

#include <algorithm>

#include "physics/space.hpp"

namespace crossway::physics {
namespace {

// A gear counts for less and less over this last share of its range, so that the force has no steps.
constexpr double kFade = 0.15;

}  // namespace

Steering steering_of(const CarModel& model) {
  // The line that best fits the axles' shares of the steering.
  Vec2 mean;
  for (const Axle& axle : model.axles) mean = mean + Vec2{axle.ahead, axle.steer_share};
  mean = mean * (1 / static_cast<double>(model.axles.size()));
  double spread = 0;
  double rise = 0;
  for (const Axle& axle : model.axles) {
    spread += (axle.ahead - mean.x) * (axle.ahead - mean.x);
    rise += (axle.ahead - mean.x) * (axle.steer_share - mean.y);
  }
  const double wheelbase = spread / rise;
  return {.pivot = mean.x - (mean.y * wheelbase), .wheelbase = wheelbase};
}

double turning_radius(const CarModel& model) { return steering_of(model).wheelbase / tangent(model.max_steer); }

double drive_force(const CarModel& model, double speed) {
  const auto in_gear = [&](int gear) {
    const double left = (1 - (model.revs_at(gear, speed) / model.engine.limit)) / kFade;
    if (left <= 0) return 0.0;
    const bool is_last = gear < 0 || gear == model.gearbox.top_gear();
    return model.gear_force(gear, speed) * (is_last ? 1 : std::min(left, 1.0));
  };
  if (speed < 0) return in_gear(-1);
  double best = 0;
  for (int gear = 1; gear <= model.gearbox.top_gear(); ++gear) best = std::max(best, in_gear(gear));
  return best;
}

}  // namespace crossway::physics

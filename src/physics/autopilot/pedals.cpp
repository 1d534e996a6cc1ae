#include "physics/autopilot/pedals.hpp"

#include <algorithm>
#include <cmath>

#include "physics/car/handling.hpp"

namespace crossway::physics::autopilot {
namespace {

constexpr double kGain = 1.8;
constexpr double kTrimGain = 0.4;
constexpr double kUrging = 1.5;
constexpr double kBriskest = 2.5;
constexpr double kSmoothingSeconds = 0.15;
// The foot moves to the brake only for this much, and stays until none is needed: in between the car coasts.
constexpr double kWorthBraking = 0.45;
constexpr double kLightestBrake = 0.035;
constexpr double kRollingBack = 0.6;

}  // namespace

void work_pedals(const Situation& now, const Pace& pace, Feet& feet, CarControls& controls) {
  const CarStep& step = *now.step;
  const double way = pace.speed < 0 ? -1 : 1;
  const double speed = way * now.speed;
  const SurfaceFeel& feel = step.terrain->feels[static_cast<std::size_t>(step.terrain->surface_at(now.position))];
  const double full_brake = step.model->braking;
  // The ground's slope and not the body's, which may be levelled or rocking.
  const Vec2 reach = now.heading * (way * now.plan->car.nose);
  const double rise = (step.terrain->height_at(now.position + reach) - step.terrain->height_at(now.position - reach)) /
                      (2 * now.plan->car.nose);
  const double climb = kGravity * rise / std::sqrt(1 + (rise * rise));

  if (pace.speed == 0 || speed < -kRollingBack) {
    controls.brake = std::abs(speed) < 0.2 ? 1 : std::min(1.0, (0.6 * feel.grip) + (std::abs(climb) / full_brake / 2));
    feet = {.effort = std::max(0.0, climb)};
    return;
  }

  const double error = std::abs(pace.speed) - speed;
  const double wanted = pace.acceleration + (kGain * error);
  const double resistance =
      climb + (kGravity * feel.rolling_resistance) + (step.model->drag * speed * speed / step.model->mass);
  const double needed = std::min(wanted, kBriskest) + resistance + feet.trim + feet.urge;
  feet.effort += (needed - feet.effort) * std::min(1.0, step.seconds / kSmoothingSeconds);
  if (std::abs(wanted) < kBriskest && std::abs(error) < 1.2) {
    feet.trim = std::clamp(feet.trim + (kTrimGain * error * step.seconds), -1.5, 1.5);
  }
  const bool held_back = speed < std::min(0.3, std::abs(pace.speed) / 2);
  feet.urge = std::clamp(feet.urge + (step.seconds * (held_back ? kUrging : -4 * kUrging)), 0.0, kGravity);

  feet.on_brake = feet.effort < (feet.on_brake ? 0 : -kWorthBraking);
  if (feet.on_brake) {
    controls.brake = std::clamp(-feet.effort / full_brake, kLightestBrake, 1.0);
  } else {
    const double pull =
        std::max(0.01, std::abs(drive_force(*step.model, way * std::max(0.01, speed))) / step.model->mass);
    controls.throttle = way * std::clamp(feet.effort / pull, 0.0, 1.0);
  }
}

}  // namespace crossway::physics::autopilot

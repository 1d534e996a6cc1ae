#include "physics/autopilot/pursuit.hpp"

#include <algorithm>
#include <cmath>

#include "physics/car/handling.hpp"
#include "physics/space.hpp"

namespace crossway::physics {
namespace {

// An error to the side dies away, without overshoot, over a few times this distance.
constexpr double kLeastReach = 1.6;
constexpr double kReachSeconds = 0.4;
constexpr double kSteepestApproach = 0.7;
constexpr double kUndersteer = 0.002;  // Radians for each m/s² of cornering.
constexpr double kLagGain = 1.3;
constexpr double kSpeedGain = 4;
constexpr double kMostCatchUp = 4;
constexpr double kManoeuvring = 3;
constexpr double kArrived = 0.12;
constexpr double kHolding = 0.4;
constexpr double kRolling = 0.15;

/// Within 0.005 up to 1, with the same bits on every platform.
double arctangent(double x) { return x / (1 + (0.28 * x * x)); }

double steer_for(const CarModel& model, double speed, const Pursuit& mark) {
  const double reach = std::max(kLeastReach, kReachSeconds * speed);
  const double approach = std::clamp(mark.aside / (2 * reach), -kSteepestApproach, kSteepestApproach);
  const double bend = mark.bend + (2 * (approach + mark.turn) / reach);
  const double angle = arctangent(std::clamp(bend * steering_of(model).wheelbase, -1.2, 1.2));
  return std::clamp((angle + (kUndersteer * speed * speed * bend)) / model.max_steer, -1.0, 1.0);
}

}  // namespace

CarControls pursue(const CarModel& model, double speed, double slope, const Pursuit& mark) {
  CarControls controls{.steer = steer_for(model, speed, mark)};
  double wanted = mark.speed + std::min(kLagGain * mark.lag, kMostCatchUp);
  if (std::abs(mark.turn) > 0.3) wanted = std::min(wanted, std::max(kManoeuvring, mark.speed));
  const double resistance = kRolling + (kGravity * slope) + (model.drag * speed * speed / model.mass);
  const double effort = mark.acceleration + (kSpeedGain * (std::max(0.0, wanted) - speed)) + resistance;
  if (effort > 0 && (mark.speed > 0 || mark.acceleration > 0 || mark.lag > kArrived)) {
    controls.throttle = std::min(1.0, effort * model.mass / std::max(1.0, drive_force(model, std::max(0.01, speed))));
  } else {
    controls.brake = std::clamp(-effort / model.braking, mark.speed > 0 ? 0 : kHolding, 1.0);
  }
  return controls;
}

}  // namespace crossway::physics

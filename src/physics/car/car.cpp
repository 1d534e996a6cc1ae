#include "physics/car/car.hpp"

#include <algorithm>
#include <cmath>

#include "physics/car/driveline.hpp"
#include "physics/car/fluids.hpp"
#include "physics/car/gearbox.hpp"

namespace crossway::physics {
namespace {

constexpr int kMostRounds = 8;
constexpr double kSettled = 1e-3;  // The forces are found once a round changes them by this share of the car's weight.
constexpr double kBrakeRise = 0.12;  // Seconds from no pressure to full.
constexpr double kHandbrake = 1.5;   // Times what a tyre can hold at rest.
constexpr double kParked = 0.5;      // Below this speed, the handbrake holds every wheel.
constexpr double kStalledBrake = 0.5;
constexpr double kResistanceLag = 0.5;
constexpr double kBrakeLight = 0.03;

double towards(double value, double goal, double most) { return std::clamp(goal, value - most, value + most); }

WheelOrders orders_for(const CarModel& model, const Axle& axle, const Footing& footing, const CarState& state,
                       bool handbrake, const Pedals& pedals, double speed) {
  // A drowned engine has stalled in gear.
  const double brake = state.drowned ? std::max(state.brake, kStalledBrake) : state.brake;
  WheelOrders orders{.brake = brake * model.braking * model.mass * model.tyre.radius * axle.brake_share / 2};
  if (handbrake && (axle.handbrake || (pedals.throttle == 0 && std::abs(speed) < kParked))) {
    orders.handbrake = kHandbrake * model.tyre.friction * footing.rest_load * model.tyre.radius;
  }
  if (model.traction_control && axle.drive_share > 0 && pedals.throttle > 0) orders.traction = state.gear > 0 ? 1 : -1;
  return orders;
}

/// Each part in turn answers the forces of the others, starting from those of the last step.
void find_forces(const CarStep& step, std::span<Footing> footings, std::span<RollingWheel> wheels, Driveline& driveline,
                 Chassis& chassis) {
  for (Footing& footing : footings) {
    if (footing.grounded) chassis.set(footing.spring, std::max(0.0, footing.spring_force));
  }
  for (int round = 0; round < kMostRounds; ++round) {
    double change = round > 0 ? driveline.share_out(wheels) / step.model->tyre.radius : 0;
    for (Footing& footing : footings) {
      const double before = footing.spring.force + footing.stop.force;
      bear(footing, chassis, step.seconds);
      change += std::abs(footing.spring.force + footing.stop.force - before);
    }
    for (std::size_t i = 0; i < wheels.size(); ++i) change += wheels[i].roll(driveline.torque(i), chassis);
    if (round > 0 && change < kSettled * step.model->mass * kGravity) break;
  }
}

}  // namespace

CarState fresh_state(const CarModel& model, double speed) {
  CarState state{.gear = fitting_gear(model, speed)};
  state.revs = std::max(model.engine.idle, model.revs_at(state.gear, speed));
  const double strut = model.strut ? model.strut->target : 0;
  const auto loads = model.rest_loads();
  for (std::size_t i = 0; i < model.wheel_count(); ++i) {
    state.wheels.push_back(
        {.load = loads[i / 2], .strut = strut, .strut_before = strut, .spin = speed / model.tyre.radius});
  }
  return state;
}

void drive(const CarStep& step, const CarControls& controls, CarState& state, std::vector<Push>& pushes) {
  const CarModel& model = *step.model;
  const Vec3 ahead = step.motion.rotation.ahead();
  const double speed = dot(step.motion.velocity, ahead);
  const Pedals pedals = choose_direction(controls, speed, state);
  state.steer = towards(state.steer, controls.steer * model.max_steer, model.steer_rate * step.seconds);
  state.brake = towards(state.brake, pedals.brake, step.seconds / kBrakeRise);
  change_gear(model, pedals, speed, step.seconds, state);

  Chassis chassis(model, step.motion, step.seconds);
  meet_air_and_water(step, state, chassis);
  double resistance = (model.mass * kGravity * ahead.z) - dot(chassis.force(), ahead);

  std::array<Footing, kMostWheels> all_footings;
  std::array<RollingWheel, kMostWheels> all_wheels;
  const auto footings = std::span(all_footings).first(model.wheel_count());
  const auto wheels = std::span(all_wheels).first(model.wheel_count());
  find_footings(step, chassis, state, footings, pushes);
  for (std::size_t i = 0; i < wheels.size(); ++i) {
    const WheelOrders orders =
        orders_for(model, model.axles[i / 2], footings[i], state, controls.handbrake, pedals, speed);
    wheels[i] = RollingWheel(step, i, footings[i], state.wheels[i], orders, chassis);
  }
  Driveline driveline(model, state, pedals.throttle, speed, step.seconds);
  find_forces(step, footings, wheels, driveline, chassis);

  state.revs = driveline.revs();
  for (std::size_t i = 0; i < wheels.size(); ++i) {
    const Footing& footing = footings[i];
    wheels[i].finish(chassis, state.wheels[i]);
    state.wheels[i].torque = driveline.torque(i);
    resistance += wheels[i].resistance();
    push_back(*step.space, footing.ground, wheels[i].force() + (footing.spring.direction * footing.spring.force),
              pushes);
    push_back(*step.space, footing.obstacle, footing.stop.direction * footing.stop.force, pushes);
  }
  state.resistance += (resistance - state.resistance) * step.seconds / kResistanceLag;
  pushes.push_back({.body = step.body, .force = chassis.force(), .torque = chassis.torque()});
}

void show(const CarModel& model, const CarState& state, CarPose& pose) {
  pose.rpm = state.revs / kRadiansASecondPerRpm;
  pose.gear = state.gear;
  pose.braking = pose.braking || (state.brake > kBrakeLight && pose.controls.throttle * state.gear < 0);
  pose.wheels.resize(state.wheels.size());
  for (std::size_t i = 0; i < state.wheels.size(); ++i) {
    const WheelState& wheel = state.wheels[i];
    const Vec2 heading = wheel_heading(model, i, state.steer);
    pose.wheels[i] = {.centre = wheel_centre(model, i, wheel.travel, wheel.strut),
                      .angle = wheel.angle,
                      .spin = wheel.spin,
                      .steer = std::atan2(heading.y, heading.x),
                      .travel = wheel.travel,
                      .strut = wheel.strut,
                      .load = wheel.load,
                      .slip = wheel.slip.x,
                      .slip_angle = wheel.slip.y};
  }
}

}  // namespace crossway::physics

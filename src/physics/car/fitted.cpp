#include "physics/car/fitted.hpp"

#include <algorithm>

#include "site/body.hpp"

namespace crossway::physics {
namespace {

// Kilograms for each cubic metre of the box round it: 1,400 for a car of 4.5 m, and 12,500 for a bus of 12 m.
constexpr double kCarDensity = 115;
constexpr double kVanDensity = 95;
constexpr double kHeavyDensity = 130;
// Traffic turns more tightly than a real car needs to.
constexpr double kMostSteer = 0.8;
constexpr double kSteerRate = 1.6;
constexpr double kHeavyPower = 0.7;
constexpr double kHeavyTopSpeed = 28;

bool is_heavy(Kind kind) { return kind == Kind::Bus || kind == Kind::Truck; }

void fit_drivetrain(CarModel& model, double power, double larger_tyres) {
  for (Vec2& point : model.engine.torque_curve) point.y *= power;
  model.engine.inertia *= power;
  model.gearbox.final_drive *= larger_tyres;
}

}  // namespace

double mass_of(const VehicleType& type) {
  if (type.mass > 0) return type.mass;
  const double light = type.kind == Kind::Van ? kVanDensity : kCarDensity;
  return (is_heavy(type.kind) ? kHeavyDensity : light) * type.length * type.width * type.height;
}

CarModel fitted_to(const VehicleType& type, CarModel base) {
  CarModel model = std::move(base);
  const double heavier = mass_of(type) / model.mass;
  const double radius = std::clamp(0.22 * type.height, 0.25, 0.5);
  fit_drivetrain(model, heavier * (is_heavy(type.kind) ? kHeavyPower : 1), radius / model.tyre.radius);
  model.drag *= type.width * type.height / (model.width * model.height);
  model.name = type.name;
  model.shape = type.kind == Kind::Car ? CarShape::Saloon : CarShape::Van;
  model.mass = mass_of(type);
  model.length = type.length;
  model.width = type.width;
  model.height = type.height;
  model.clearance = 0.5 * radius;
  model.mass_height = std::min(0.36 * type.height, 0.38 * type.width);
  model.mass_ahead = 0;
  model.yaw_inertia = model.mass * ((type.length * type.length) + (type.width * type.width)) / 14;
  model.tyre.radius = radius;
  model.strut.reset();
  model.max_steer = kMostSteer;
  model.steer_rate = kSteerRate;
  model.top_speed = std::min({model.top_speed, type.max_speed, is_heavy(type.kind) ? kHeavyTopSpeed : kForever});

  const SizeClass size{.length = type.length};
  model.axles.front().ahead = (type.length / 2) - size.nose();
  model.axles.back().ahead = model.axles.front().ahead - size.wheelbase();
  for (Axle& axle : model.axles) {
    axle.track = 0.86 * type.width;
    axle.spring *= heavier;
    axle.damper *= heavier;
    axle.anti_roll *= heavier;
  }
  return model;
}

}  // namespace crossway::physics

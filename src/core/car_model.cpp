#include "core/car_model.hpp"

#include <algorithm>
#include <cmath>

namespace crossway {

double CarEngine::torque_at(double speed) const {
  if (torque_curve.empty()) return 0;
  const auto above = std::ranges::upper_bound(torque_curve, speed, {}, &Vec2::x);
  if (above == torque_curve.begin()) return above->y;
  const Vec2 below = *(above - 1);
  if (above == torque_curve.end()) return below.y;
  return below.y + ((above->y - below.y) * (speed - below.x) / (above->x - below.x));
}

double CarEngine::peak_torque() const {
  double peak = 0;
  for (const Vec2 point : torque_curve) peak = std::max(peak, point.y);
  return peak;
}

double CarEngine::peak_power() const {
  constexpr int kSamples = 500;
  double peak = 0;
  for (int i = 0; i <= kSamples; ++i) {
    const double speed = idle + ((limit - idle) * i / kSamples);
    peak = std::max(peak, speed * torque_at(speed));
  }
  return peak;
}

Vec3 CarModel::inertia() const {
  // A car's mass lies nearer to its middle than that of a solid box does.
  const double depth = height - clearance;
  return {mass * ((width * width) + (depth * depth)) / 13, 0.9 * yaw_inertia, yaw_inertia};
}

std::array<double, kMostWheels / 2> CarModel::rest_loads() const {
  // Three axles share the weight as their springs would under a rigid body.
  double stiffness = 0;
  double first = 0;
  double second = 0;
  for (const Axle& axle : axles) {
    stiffness += axle.spring;
    first += axle.spring * axle.ahead;
    second += axle.spring * axle.ahead * axle.ahead;
  }
  const double scale = mass * 9.81 / 2 / ((stiffness * second) - (first * first));
  std::array<double, kMostWheels / 2> loads{};
  for (std::size_t i = 0; i < axles.size(); ++i)
    loads[i] = scale * axles[i].spring * (second - (first * axles[i].ahead));
  return loads;
}

double CarModel::revs_at(int gear, double speed) const { return speed * gearbox.overall(gear) / tyre.radius; }

double CarModel::gear_force(int gear, double speed) const {
  const double torque = engine.torque_at(std::max(revs_at(gear, speed), engine.launch_speed()));
  return torque * std::abs(gearbox.overall(gear)) * gearbox.efficiency / tyre.radius;
}

}  // namespace crossway

#include "physics/car/tyre.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace crossway::physics {
namespace {

constexpr double kRelaxation = 0.2;       // Metres of rolling over which the tread straightens.
constexpr double kTreadDamping = 0.03;    // Seconds: damping over stiffness.
constexpr double kSteeringGive = 0.4;     // The steering flexes, which adds this share to a tyre's slip angle.
constexpr double kLoadSensitivity = 0.1;  // The share of its friction that a tyre loses at twice its load at rest.
constexpr double kWheelMass = 0.01;       // At the rim, as a share of the car's.
constexpr double kSlowest = 3;            // Slip is a share of the speed, or of this if that is more.
constexpr double kHalfFallen = 3;         // So many peak slips beyond the peak, the grip has half fallen.

constexpr double kAbsFrom = 1.5;
// Shares of the peak slip. The trailing wheels keep more of their side grip, so that the car stays straight.
constexpr double kAbsLeading = 0.9;
constexpr double kAbsTrailing = 0.6;
constexpr double kLeastWheelspin = 0.5;
// Traction control brakes one wheel that slips this many times more than it lets them all.
constexpr double kBrakedSpin = 1.5;
constexpr double kLeastGive = 1e-9;

Vec2 times(Vec2 a, Vec2 b) { return {a.x * b.x, a.y * b.y}; }
Vec2 over(Vec2 a, Vec2 b) { return {a.x / b.x, a.y / b.y}; }

/// The slip curve rises as s (2 - s) to 1 at a bend s of 1. The force n, in shares of the friction ellipse, takes
/// `relief` × n from `bend`, which leaves s = k n. This finds k, by Newton's method from below, where it cannot
/// overshoot.
double softness_for(Vec2 bend, Vec2 relief) {
  constexpr int kMostRounds = 8;
  const Vec2 at_peak = over(bend, relief + Vec2{1, 1});
  const bool sliding = dot(at_peak, at_peak) >= 1;
  double k = sliding ? 1 : 0.5;
  for (int i = 0; i < kMostRounds; ++i) {
    const Vec2 inverse{1 / (relief.x + k), 1 / (relief.y + k)};
    const Vec2 force = times(bend, inverse);
    const double size = norm(force);
    if (size < 1e-12) break;
    const double fall = dot(times(force, force), inverse) / size;
    const double secant = 1 / k;
    const double more = sliding ? (size - 1) * size / fall
                                : (size - (secant * (2 - secant))) / (fall + (2 * secant * secant * (secant - 1)));
    k += more;
    if (more < 3e-3 * k) break;
  }
  return k;
}

}  // namespace

RollingWheel::RollingWheel(const CarStep& step, std::size_t index, const Footing& footing, const WheelState& state,
                           const WheelOrders& orders, Chassis& chassis)
    : model_(step.model),
      footing_(&footing),
      orders_(orders),
      seconds_(step.seconds),
      per_torque_(step.seconds / (kWheelMass * model_->mass * model_->tyre.radius * model_->tyre.radius)),
      spin_before_(state.spin),
      spin_(state.spin) {
  const Tyre& tyre = model_->tyre;
  const Axle& axle = model_->axles[index / 2];
  const Vec3 up = step.motion.rotation.up();
  peak_ = {tyre.peak_slip, tyre.peak_slip_angle * (1 + (kSteeringGive * std::max(0.0, axle.steer_share)))};
  ground_speed_ = {dot(step.motion.velocity, cross(footing.axle, up)), 0};
  leading_ = axle.ahead * ground_speed_.x > 0;
  if (!footing.grounded) return;

  // Where the ground is not square to the strut, the wheel slides along the strut to follow it. So the tyre's forces
  // reach the body square to the strut, and the spring takes the rest.
  const Vec3 along = direction_of(cross(footing.axle, footing.normal));
  const Vec3 across = cross(footing.normal, along);
  tilt_ = {dot(along, up), dot(across, up)};
  cosine_ = dot(footing.normal, up);
  along_ = chassis.line(footing.point, along - (footing.spring.direction * tilt_.x), footing.velocity);
  across_ = chassis.line(footing.point, across - (footing.spring.direction * tilt_.y), footing.velocity);
  chassis.set(along_, state.force.x);
  chassis.set(across_, state.force.y);

  const Vec3 velocity = step.motion.velocity_at(footing.point) - footing.velocity;
  ground_speed_ = {dot(velocity, along_.direction), dot(velocity, across_.direction)};
  const double rolling = std::max(std::abs(ground_speed_.x), std::abs(state.spin * tyre.radius));
  tread_ = state.tread;
  kept_ = 1 / (1 + (rolling * seconds_ / kRelaxation));
  // The fall beyond the peak follows the last step's slip, which leaves this step's forces with a single answer.
  const double beyond = std::max(0.0, norm(over(state.slip, peak_)) - 1) / kHalfFallen;
  const double fallen = beyond * beyond / (1 + (beyond * beyond));
  friction_ = tyre.friction * footing.feel.grip * (1 - ((1 - tyre.sliding_share) * fallen));
}

void RollingWheel::weigh() {
  const Footing& footing = *footing_;
  const double sprung = footing.spring.force;
  // The bound keeps a tyre that pulls down on a steep face from wedging itself ever tighter.
  const double lifted = std::max(-sprung / 2, dot(tilt_, {along_.force, across_.force}));
  load_ =
      std::max(0.0, ((sprung - lifted) / cosine_) + (footing.stop.force * dot(footing.stop.direction, footing.normal)));
  const double most = friction_ * load_ * (1 - (kLoadSensitivity * (std::min(3.0, load_ / footing.rest_load) - 1)));
  most_ = {most, most * model_->tyre.side_share};
}

RollingWheel::Grip RollingWheel::grip(Vec2 slip, Vec2 give) const {
  if (most_.x <= 0) return {};
  const double lead = kTreadDamping / seconds_;
  const Vec2 per_slip = over({1, 1}, peak_) * ((1 + lead) * kept_ * seconds_ / kRelaxation);
  const Vec2 bend = (tread_ * (((1 + lead) * kept_) - lead)) + times(per_slip, slip);
  const Vec2 relief = times(per_slip, times(give, most_));
  const double k = softness_for(bend, relief);
  const Vec2 share = over(bend, relief + Vec2{k, k});
  const double size = dot(share, share);
  const double lengthwise = size > 0 ? share.x * share.x / size : 1;
  const double slope = (lengthwise * std::max(0.0, (2 / k) - 2)) + ((1 - lengthwise) / k);
  return {.force = times(share, most_), .stiffness = slope * per_slip.x * most_.x};
}

double RollingWheel::traction_limit(double slack) const {
  const double speed = ground_speed_.x * orders_.traction;
  return (speed + (slack * std::max(kLeastWheelspin, std::abs(speed) * peak_.x))) / model_->tyre.radius;
}

RollingWheel::Hold RollingWheel::hold() const {
  const double radius = model_->tyre.radius;
  const double rolling = footing_->feel.rolling_resistance * load_ * radius;
  const double most = rolling + orders_.brake + orders_.handbrake;
  const auto one_way = [&](double spin, double strongest) {
    return spin > 0 ? Hold{spin, rolling, strongest} : Hold{spin, -strongest, -rolling};
  };
  if (orders_.handbrake == 0 && orders_.brake > 0 && model_->abs && std::abs(ground_speed_.x) > kAbsFrom) {
    return one_way(ground_speed_.x * (1 - (peak_.x * (leading_ ? kAbsLeading : kAbsTrailing))) / radius, most);
  }
  if (const double limit = std::max(traction_limit(kBrakedSpin), kLeastWheelspin / radius);
      most == rolling && spin_before_ * orders_.traction > limit / 2) {
    return one_way(limit * orders_.traction, rolling + (footing_->rest_load * radius));
  }
  return {0, -most, most};
}

double RollingWheel::roll(double torque, Chassis& chassis) {
  const double radius = model_->tyre.radius;
  Vec2 ground;
  if (footing_->grounded) {
    weigh();
    ground = {chassis.free_speed(along_), chassis.free_speed(across_)};
    ground_speed_ = {chassis.speed(along_), chassis.speed(across_)};
  }
  const Hold brake = hold();
  Grip found;
  const auto turn_against = [&](double braking) {
    const double unloaded = spin_before_ + ((torque - braking) * per_torque_);
    found = grip({(unloaded * radius) - ground.x, -ground.y},
                 {along_.give + (per_torque_ * radius * radius), across_.give});
    spin_ = unloaded - (found.force.x * radius * per_torque_);
    // The other wheels push the same body.
    const double body = std::max(along_.give, static_cast<double>(model_->wheel_count()) * seconds_ / model_->mass);
    give_ = 1 / ((1 / per_torque_) + (radius * radius * found.stiffness / (1 + (found.stiffness * body))));
  };

  const bool above = spin_ > brake.spin;
  turn_against(above ? brake.most : brake.least);
  if (above != (spin_ > brake.spin)) {
    found = grip({(brake.spin * radius) - ground.x, -ground.y}, {along_.give, across_.give});
    const double needed = torque - (found.force.x * radius) - ((brake.spin - spin_before_) / per_torque_);
    spin_ = brake.spin;
    // Traction control's brake lets go as the torque falls. If it seemed rigid, the engine would be cut altogether.
    give_ = orders_.traction != 0 && brake.spin != 0 ? per_torque_ : kLeastGive;
    if (needed < brake.least || needed > brake.most) turn_against(std::clamp(needed, brake.least, brake.most));
  }
  const double change = std::abs(found.force.x - along_.force) + std::abs(found.force.y - across_.force);
  chassis.set(along_, found.force.x);
  chassis.set(across_, found.force.y);
  return change;
}

double RollingWheel::resistance() const {
  return (footing_->feel.rolling_resistance * load_) +
         std::abs(across_.force * ground_speed_.y / std::max(kSlowest, std::abs(ground_speed_.x)));
}

void RollingWheel::finish(Chassis& chassis, WheelState& state) const {
  constexpr double kTurn = 2 * std::numbers::pi;
  state.spin = spin_;
  state.angle += spin_ * seconds_;
  state.angle -= kTurn * std::floor(state.angle / kTurn);
  state.load = load_;
  state.force = {along_.force, across_.force};
  state.tread = state.slip = {};
  if (load_ > 0) {
    const double speed = chassis.true_speed(along_, seconds_);
    const Vec2 slip{(spin_ * model_->tyre.radius) - speed, -chassis.true_speed(across_, seconds_)};
    const Vec2 tread = (tread_ + (over(slip, peak_) * (seconds_ / kRelaxation))) * kept_;
    state.tread = tread * (1 / std::max(1.0, norm(tread)));
    state.slip = slip * (1 / std::max(kSlowest, std::abs(speed)));
  }
  chassis.add({}, footing_->axle * ((spin_before_ - spin_) / per_torque_));
}

}  // namespace crossway::physics

#include "physics/car/driveline.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "physics/car/gearbox.hpp"

namespace crossway::physics {
namespace {

constexpr double kShut = 0.05;       // The engine's braking fades out over this much throttle.
constexpr double kGoverned = 0.03;   // Its torque fades out over this share above the top speed.
constexpr double kClutchBite = 0.3;  // What the clutch can pass beyond the engine's own torque, as a share of it.
// A limited-slip differential locks by a share of the torque on one side, and a little with no torque at all.
constexpr double kLockShare = 0.4;
constexpr double kPreload = 0.03;
constexpr double kLocked = 3;

}  // namespace

Driveline::Driveline(const CarModel& model, const CarState& state, double throttle, double speed, double seconds)
    : model_(&model), state_(&state), seconds_(seconds), ratio_(model.gearbox.overall(state.gear)) {
  std::optional<std::size_t> behind;
  for (std::size_t i = model.axles.size(); i-- > 0;) {
    const Axle& axle = model.axles[i];
    if (axle.drive_share <= 0) continue;
    for (const std::size_t wheel : {2 * i, (2 * i) + 1}) {
      shafts_[wheel] = {
          .spin = state.wheels[wheel].spin, .torque = state.wheels[wheel].torque, .share = axle.drive_share / 2};
    }
    const std::size_t pair = join(2 * i, (2 * i) + 1, axle.differential);
    behind = behind ? join(pair, *behind, model.centre_differential) : pair;
  }
  if (!state.drowned && state.shifting == 0) open_throttle(throttle, speed);
}

std::size_t Driveline::join(std::size_t first, std::size_t second, Differential differential) {
  const Shaft& a = shafts_[first];
  const Shaft& b = shafts_[second];
  shafts_[count_] = {.spin = ((a.spin * a.share) + (b.spin * b.share)) / (a.share + b.share),
                     .torque = a.torque + b.torque,
                     .share = a.share + b.share,
                     .first = first,
                     .second = second,
                     .differential = differential};
  return count_++;
}

void Driveline::open_throttle(double throttle, double speed) {
  const CarModel& model = *model_;
  const CarEngine& engine = model.engine;
  const double revs = state_->revs;
  const double governed = std::clamp(1 - (((std::abs(speed) / model.top_speed) - 1) / kGoverned), 0.0, 1.0);
  const double asked = demand_of(model, state_->gear, speed, throttle) * model.tyre.radius /
                       (std::abs(ratio_) * model.gearbox.efficiency);
  const double pull = std::min(asked, engine.torque_at(revs)) * governed;
  const double friction = engine.braking * engine.peak_torque() * (revs - engine.idle) / (engine.limit - engine.idle);
  engine_torque_ = pull - (friction * std::max(0.0, 1 - (throttle * governed / kShut)));

  // In moving off, a quarter of the torque speeds the engine up until it is at the speed that suits the throttle.
  const double per_torque = seconds_ / engine.inertia;
  least_revs_ =
      std::min(engine.idle + (throttle * (engine.launch_speed() - engine.idle)), revs + (pull * per_torque / 4));
  const double bite = (1 + kClutchBite) * (pull + friction);
  most_clutch_ = std::clamp(engine_torque_ + ((revs - least_revs_) / per_torque), 0.0, bite);
  if (shafts_[count_ - 1].spin * ratio_ > engine.idle) least_clutch_ = -bite - (kClutchBite * engine.peak_torque());
}

double Driveline::locking_torque(const Shaft& shaft) const {
  const auto unlocked = [&](const Shaft& side) {
    return side.spin + (side.give * shaft.torque * side.share / shaft.share);
  };
  const Shaft& a = shafts_[shaft.first];
  const Shaft& b = shafts_[shaft.second];
  return (unlocked(a) - unlocked(b)) / (a.give + b.give);
}

double Driveline::locking_limit(const Shaft& shaft) const {
  if (shaft.differential == Differential::Open) return 0;
  const double weight = model_->mass * kGravity * model_->tyre.radius;
  if (shaft.differential == Differential::Locked) return kLocked * weight;
  const double lesser = std::min(shafts_[shaft.first].share, shafts_[shaft.second].share);
  return lesser * ((kPreload * weight) + (kLockShare * std::abs(shaft.torque) / shaft.share));
}

void Driveline::gather(Shaft& shaft) const {
  const Shaft& a = shafts_[shaft.first];
  const Shaft& b = shafts_[shaft.second];
  const double needed = locking_torque(shaft);
  const double limit = locking_limit(shaft);
  if (std::abs(needed) < limit) {
    shaft.spin = ((a.spin * b.give) + (b.spin * a.give)) / (a.give + b.give);
    shaft.give = a.give * b.give / (a.give + b.give);
    return;
  }
  const double passed = std::copysign(limit, needed);
  const double p = a.share / shaft.share;
  const double q = 1 - p;
  shaft.spin = (p * (a.spin - (a.give * passed))) + (q * (b.spin + (b.give * passed)));
  shaft.give = (p * p * a.give) + (q * q * b.give);
}

double Driveline::share_out(std::span<const RollingWheel> wheels) {
  if (count_ == kMostWheels) return 0;
  double traction = 0;
  for (std::size_t i = 0; i < wheels.size(); ++i) {
    shafts_[i].give = wheels[i].give();
    shafts_[i].spin = wheels[i].spin() - (wheels[i].give() * shafts_[i].torque);
    traction += shafts_[i].share * wheels[i].traction_limit();
  }
  const std::span<Shaft> differentials = std::span(shafts_).first(count_).subspan(kMostWheels);
  for (Shaft& shaft : differentials) gather(shaft);

  Shaft& main = differentials.back();
  const CarEngine& engine = model_->engine;
  const double gain = ratio_ * model_->gearbox.efficiency;
  const double per_torque = seconds_ / engine.inertia;
  const double unloaded = main.spin * ratio_;
  const double give = main.give * gain * ratio_;
  const double closed = (state_->revs + (engine_torque_ * per_torque) - unloaded) / (per_torque + give);
  const double ceiling =
      model_->traction_control ? std::min(engine.limit, traction / main.share * std::abs(ratio_)) : engine.limit;
  const double allowed = std::max(0.0, (ceiling - unloaded) / give);
  clutch_ = std::clamp(closed, least_clutch_, most_clutch_);
  cut_ = clutch_ > allowed;
  clutch_ = std::min(clutch_, allowed);

  const double change = std::abs((clutch_ * gain) - main.torque);
  main.torque = clutch_ * gain;
  for (const Shaft& shaft : differentials | std::views::reverse) {
    const double limit = locking_limit(shaft);
    const double first =
        (shaft.torque * shafts_[shaft.first].share / shaft.share) - std::clamp(locking_torque(shaft), -limit, limit);
    shafts_[shaft.first].torque = first;
    shafts_[shaft.second].torque = shaft.torque - first;
  }
  return change;
}

double Driveline::revs() const {
  if (state_->drowned) return 0;
  const CarEngine& engine = model_->engine;
  const Shaft& main = shafts_[count_ - 1];
  const double geared = (main.spin + (main.give * main.torque)) * ratio_;
  double revs = state_->revs + ((engine_torque_ - clutch_) * seconds_ / engine.inertia);
  const double run_down = state_->revs - (engine.braking * engine.peak_torque() * seconds_ / engine.inertia);
  if (cut_) revs = std::min(revs, std::max({geared, least_revs_, run_down}));
  // During a shift, the engine is brought to the new gear's speed.
  if (state_->shifting > 0)
    revs += (std::min(geared, engine.limit) - revs) * std::min(1.0, seconds_ / state_->shifting);
  return std::clamp(revs, engine.idle, std::max(engine.limit, geared));
}

}  // namespace crossway::physics

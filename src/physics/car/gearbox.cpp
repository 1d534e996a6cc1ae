#include "physics/car/gearbox.hpp"

#include <algorithm>
#include <cmath>

#include "physics/car/handling.hpp"

namespace crossway::physics {
namespace {

constexpr double kNearlyAtRest = 0.5;
constexpr double kLabouring = 0.12;  // Of the way from idle to the limit.
constexpr double kAtEase = 0.22;
constexpr double kRoomToRev = 0.86;  // It changes down only to below this share of the speed at which it changes up.
constexpr double kReserve = 0.7;     // It changes up early only if this share of the next gear's force will do.
constexpr double kWorthwhile = 1.08;
constexpr double kHolding = 0.97;
constexpr double kUpAfter = 1;
constexpr double kDownAfter = 0.2;

double revs_between(const CarEngine& engine, double share) {
  return engine.idle + (share * (engine.limit - engine.idle));
}

double shift_revs(const CarModel& model) { return model.gearbox.shift_share * model.engine.limit; }

bool wants_lower(const CarModel& model, int gear, double speed, double throttle) {
  if (gear == 1 || model.revs_at(gear - 1, speed) > kRoomToRev * shift_revs(model)) return false;
  if (model.revs_at(gear, speed) < revs_between(model.engine, kLabouring)) return true;
  return demand_of(model, gear, speed, throttle) > kWorthwhile * model.gear_force(gear, speed);
}

/// Whether the next gear would keep the car going, even after the speed that the shift loses.
bool could_hold_higher(const CarModel& model, const CarState& state, double speed, double throttle) {
  if (state.gear == model.gearbox.top_gear()) return false;
  const double after = speed - (std::max(0.0, state.resistance) / model.mass * model.gearbox.shift_time);
  return state.resistance < kHolding * model.gear_force(state.gear + 1, after) &&
         !wants_lower(model, state.gear + 1, after, throttle);
}

bool is_out_of_revs(const CarModel& model, const CarState& state, double speed) {
  const double share = model.revs_at(state.gear, speed) / shift_revs(model);
  // Slipping tyres bring the engine to its limit early.
  return share >= 1 || (share > kRoomToRev && state.revs > 0.995 * model.engine.limit);
}

bool wants_higher(const CarModel& model, int gear, double speed, const Pedals& pedals) {
  // With the throttle shut it keeps its gear, for the engine's braking.
  if (pedals.throttle == 0 || model.revs_at(gear + 1, speed) < revs_between(model.engine, kAtEase)) return false;
  const double next = model.gear_force(gear + 1, speed);
  return next > model.gear_force(gear, speed) || demand_of(model, gear, speed, pedals.throttle) < kReserve * next;
}

}  // namespace

Pedals choose_direction(const CarControls& controls, double speed, CarState& state) {
  const double pressed = std::abs(controls.throttle);
  if (controls.throttle * state.gear < 0) {
    if (speed * (state.gear > 0 ? 1 : -1) > kNearlyAtRest) return {.brake = std::max(controls.brake, pressed)};
    state.gear = controls.throttle > 0 ? 1 : -1;
    state.shifting = state.urge = 0;
  }
  return {.throttle = pressed, .brake = controls.brake};
}

double demand_of(const CarModel& model, int gear, double speed, double throttle) {
  const double own = model.gear_force(gear, speed);
  return throttle * (gear < 0 ? own : std::max(own, drive_force(model, std::max(0.0, speed))));
}

void change_gear(const CarModel& model, const Pedals& pedals, double speed, double seconds, CarState& state) {
  state.shifting = state.shifting > 1.5 * seconds ? state.shifting - seconds : 0;
  if (state.gear < 0 || state.shifting > 0) return;
  int gear = state.gear;
  if (wants_lower(model, gear, speed, pedals.throttle)) {
    state.urge = std::min(0.0, state.urge) - seconds;
    while (state.urge < -kDownAfter && wants_lower(model, gear, speed, pedals.throttle)) --gear;
  } else if (could_hold_higher(model, state, speed, pedals.throttle)) {
    state.urge = wants_higher(model, gear, speed, pedals) ? std::max(0.0, state.urge) + seconds : 0;
    if (state.urge > kUpAfter || is_out_of_revs(model, state, speed)) ++gear;
  } else {
    state.urge = 0;
  }
  if (gear == state.gear) return;
  state.gear = gear;
  state.urge = 0;
  state.shifting = model.gearbox.shift_time;
}

int fitting_gear(const CarModel& model, double speed) {
  if (speed < 0) return -1;
  int gear = 1;
  while (gear < model.gearbox.top_gear() && (model.revs_at(gear + 1, speed) > revs_between(model.engine, kAtEase) ||
                                             model.revs_at(gear, speed) > shift_revs(model))) {
    ++gear;
  }
  return gear;
}

}  // namespace crossway::physics

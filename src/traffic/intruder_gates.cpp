// Rigid-body cars take no grants, so vehicles keep the box clear and give way by looking at them.

#include <algorithm>
#include <ranges>

#include "traffic/intruders.hpp"
#include "traffic/rules.hpp"

namespace crossway::traffic {
namespace {

constexpr double kRounding = 1e-6;
constexpr double kIdleGlance = 0.5;
// Whoever joins a stream must also stay ahead of it while getting up to speed.
constexpr double kRunOut = 50;
constexpr double kAheadBy = 1.5;
constexpr double kBehindBy = 0.8;
// A gap that was taken is given up only once it has shrunk by this share, so that a driver does not dither.
constexpr double kSecondThoughts = 0.5;

/// The furthest that a vehicle can get for standing cars.
double blocked_at(const Traffic& traffic, const Vehicle& vehicle) {
  double first = kForever;
  for_each_in_the_way(traffic, vehicle, [&](const Caution& caution, const Intruder& intruder) {
    if (is_standing(intruder)) first = std::min(first, close_behind(traffic.slot(vehicle), caution.mile));
  });
  return first;
}

double easy_stop(const Vehicle& vehicle, const Slot& slot) {
  return vehicle.origin + slot.position + stopping_distance(slot.speed, slot.braking) - kRounding;
}

/// Where a vehicle waits outside a movement that it has been granted.
double gate_of(const Traffic& traffic, const Vehicle& vehicle, const Leg& movement) {
  return std::min(movement.gate, line_of(movement, traffic.size(vehicle)) - kStopLineGap);
}

bool gives_way_on(const Traffic& traffic, const Leg& leg) {
  if (leg.lane) return false;
  const Track& movement = traffic.track(leg.track);
  const Aspect aspect = traffic.signals->aspect(movement);
  return !is_red(aspect) && (must_give_way(traffic, movement) || (movement.must_stop && aspect == Aspect::Dark));
}

/// `share` is of the usual margins, and `until` is as far as the vehicle means to go.
bool comes_too_soon(const Traffic& traffic, const Rehearsal& rehearsal, const Forecast& forecast, const Leg& leg,
                    double until, double share, double delay) {
  if (forecast.movement) {
    const Track& theirs = traffic.track(forecast.movement);
    if (must_give_way(traffic, theirs) && std::ranges::contains(theirs.yields_to, leg.track)) return false;
  }
  const Intent intent{.pace = std::max(1.0F, leg.slowest_wish),
                      .free_from = leg.end(),
                      .free_pace = leg.wish,
                      .until = until < leg.end() ? until : leg.end() + kRunOut,
                      .waits_there = until < leg.end(),
                      .ahead_by = share * kAheadBy,
                      .behind_by = share * kBehindBy,
                      .delay = delay};
  return meets(rehearsal, forecast.glimpses, intent) && !bears_down_on(rehearsal, forecast.glimpses);
}

}  // namespace

Refusal check_intruders(const Traffic& traffic, const Asker& asker, bool partial) {
  const double needed = partial ? asker.stretch.end : std::max(asker.stretch.end, asker.stretch.clear);
  if (blocked_at(traffic, *asker.vehicle) >= needed) return {};
  return {.reason = Hold::RigidCar, .for_seconds = asker.slot->speed == 0 ? kIdleGlance : 0};
}

bool is_intruder_coming(const Traffic& traffic, const Asker& asker, const Leg& movement) {
  const Vehicle& vehicle = *asker.vehicle;
  if (movement.end() < std::max(asker.mile, asker.stretch.from) || !gives_way_on(traffic, movement)) return false;
  return std::ranges::any_of(traffic.intruders, [&](const Intruder& intruder) {
    return !is_standing(intruder) &&
           is_near(traffic, vehicle, *asker.slot, intruder, movement.end() + kRunOut - asker.mile, kForecastSeconds) &&
           comes_too_soon(traffic, Rehearsal(traffic, vehicle, *asker.slot), foresee(traffic, intruder), movement,
                          asker.stretch.end, 1, traffic.step);
  });
}

double gate_to_wait_at(const Traffic& traffic, const Rehearsal& rehearsal, const Forecast& forecast) {
  const Vehicle& vehicle = rehearsal.vehicle();
  for (const Leg& leg : vehicle.legs | std::views::drop(vehicle.at)) {
    if (line_of(leg, traffic.size(vehicle)) >= vehicle.horizon) break;
    if (!gives_way_on(traffic, leg)) continue;
    const double gate = gate_of(traffic, vehicle, leg);
    if (easy_stop(vehicle, rehearsal.slot()) <= gate &&
        comes_too_soon(traffic, rehearsal, forecast, leg, vehicle.horizon, kSecondThoughts, 0))
      return gate;
  }
  return kForever;
}

void give_back(Traffic& traffic, Vehicle& vehicle, double from) {
  if (from >= vehicle.horizon || next_gate(traffic, vehicle, from) >= vehicle.horizon) return;
  vehicle.hold = Hold::RigidCar;
  vehicle.blocker = {};
  retract(traffic, vehicle, from);
}

void give_back_blocked(Traffic& traffic, Vehicle& vehicle) {
  double from = blocked_at(traffic, vehicle);
  if (from >= vehicle.horizon) return;
  const double stop = easy_stop(vehicle, traffic.slot(vehicle));
  if (is_inside_at(traffic, vehicle, from)) {
    const auto is_entered = [&](const Leg& leg) { return !leg.lane && line_of(leg, traffic.size(vehicle)) < from; };
    const auto movements = std::ranges::find_last_if(vehicle.legs, is_entered);
    if (movements.empty()) return;
    from = gate_of(traffic, vehicle, movements.front());
  }
  from = std::max(from, stop);
  // One that cannot stay outside keeps its place in the order, as others may have gone in behind it.
  if (!is_inside_at(traffic, vehicle, from)) give_back(traffic, vehicle, from);
}

}  // namespace crossway::traffic

#pragma once

// What a vehicle loses on its way through each junction: time, and stops.

#include <algorithm>

#include "traffic/traffic.hpp"

namespace crossway::traffic {

/// Below this speed, a vehicle has stopped.
constexpr double kAtRest = 0.5;
/// It has to get back to this share of its wished speed before it can stop again, so creeping in a queue is one stop.
constexpr float kUnderWay = 1.0F / 3;

inline void count_stops(Slot& slot) {
  const auto was_rolling = static_cast<unsigned>(slot.rolling);
  const unsigned rolls = (was_rolling | static_cast<unsigned>(slot.speed > kUnderWay * slot.wish)) &
                         static_cast<unsigned>(slot.speed >= kAtRest);
  slot.rolling = rolls != 0;
  if (was_rolling > rolls) ++slot.stops;
}

/// Keeps the time at which the vehicle would have been at the end of a leg had nothing delayed it. It is just past
/// that end or, as its trip finishes, just before.
inline void keep_time(const Traffic& traffic, Vehicle& vehicle, const Leg& leg, Slot& slot, Errands& errands) {
  const double pace = leg.lane ? leg.wish : leg.slowest_wish;
  vehicle.due_at += (leg.end() - vehicle.due_mile) / pace;
  vehicle.due_mile = leg.end();
  if (leg.lane || vehicle.duty == Duty::Guide) return;
  const double beyond = vehicle.origin - leg.start + slot.position - leg.length;
  const double passed_at =
      traffic.now() - (beyond < 0 ? beyond / pace : std::min(traffic.step, beyond / std::max(slot.speed, 0.1)));
  errands.passed.push_back({.movement = leg.track,
                            .type = vehicle.type,
                            .delay = std::max(0.0, passed_at - vehicle.due_at),
                            .stops = slot.stops});
  vehicle.due_at = passed_at;
  errands.passers.push_back(vehicle.self);
  slot.stops = 0;
}

}  // namespace crossway::traffic

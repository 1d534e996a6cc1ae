#pragma once

// Where drivers expect a moving rigid-body car to go: along the lane that it keeps to, or else along its arc.

#include <span>
#include <vector>

#include "traffic/rehearsal.hpp"

namespace crossway::traffic {

/// How far ahead drivers think.
constexpr double kForecastSeconds = 10;

struct Forecast {
  std::vector<Glimpse> glimpses;  ///< The first is the car itself. They end at a light that it can stop for.
  std::size_t sure = 0;           ///< How many of them lie within the distance that it needs to stop with ease.
  TrackId movement;               ///< The first that it is expected to take, if it keeps to a lane.

  [[nodiscard]] std::span<const Glimpse> unavoidable() const { return std::span(glimpses).first(sure); }
};

/// It lasts until the next call.
const Forecast& foresee(const Traffic& traffic, const Intruder& intruder);

/// How a vehicle expects to go on, and how much time it wants between itself and a car.
struct Intent {
  double pace = 0;              ///< It speeds up or slows down to this.
  double free_from = kForever;  ///< The mile from which it speeds up again, to `free_pace`.
  double free_pace = 0;
  double until = kForever;
  bool waits_there = false;
  double ahead_by = 0;
  double behind_by = 0;
  double delay = 0;  ///< Seconds since the start of the tick.
};

/// Whether the two would be in one place at about one time.
bool meets(const Rehearsal& rehearsal, std::span<const Glimpse> glimpses, const Intent& intent);

/// Whether the car is making for the place where the vehicle is now, so that holding back would not help.
bool bears_down_on(const Rehearsal& rehearsal, std::span<const Glimpse> glimpses);

}  // namespace crossway::traffic

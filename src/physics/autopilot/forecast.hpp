#pragma once

// Where the car will go if it keeps to a detour, and what its body would meet there.

#include <array>
#include <optional>
#include <span>

#include "physics/autopilot/plan.hpp"

namespace crossway::physics::autopilot {

struct Pose {
  Vec2 position;
  Vec2 heading;
  double distance = 0;  ///< From the car.
  double seconds = 0;
  double station = 0;
  double offset = 0;
};

struct Forecast {
  std::array<Pose, 96> steps;
  std::size_t count = 0;
  Slowing slowing;  ///< For the bend that matters most.

  [[nodiscard]] std::span<const Pose> poses() const { return {steps.data(), count}; }
};

/// It ends early at the end of the course, and where the car will have to reverse.
Forecast forecast(const Situation& now, const Detour& detour, double range);
/// Backwards, on an arc.
Forecast forecast_reversing(const Situation& now, double curvature, double range);

struct Obstruction {
  double distance = 0;  ///< That the car can go before it.
  double station = 0;
  Vec2 point;
  double speed = 0;  ///< Its own, in the car's direction there. Zero if it goes across.
  bool is_car = false;
};

struct Outlook {
  std::optional<Obstruction> standing;  ///< Or oncoming: something to go round. Water and cliffs are too.
  std::optional<Obstruction> moving;    ///< Something to follow or to wait for.
};

/// The first things that come within `margin` of the body. What is nearer than that now only counts if it gets nearer.
Outlook look_along(const Situation& now, const Forecast& way, std::span<const Sighting> sightings, double margin);
/// Adds a car that goes the same way, ahead and to one side: on a detour, their ways will soon merge.
void fall_in_behind(const Situation& now, const Forecast& way, std::span<const Sighting> sightings, Outlook& outlook);

}  // namespace crossway::physics::autopilot

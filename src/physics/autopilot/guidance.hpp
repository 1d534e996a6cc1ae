#pragma once

// The steering law. The car and its forecasts share it, so that what is checked for room is what is driven.

#include "physics/autopilot/plan.hpp"
#include "physics/car/handling.hpp"

namespace crossway::physics::autopilot {

/// Within 1% for angles up to 1.1 radians. A step may not use the library's trigonometry.
constexpr double angle_of(double tangent) {
  const double square = tangent * tangent;
  return tangent * (105 + (55 * square)) / (105 + (square * (90 + (9 * square))));
}

struct Going {
  Vec2 heading;
  double speed = 0;
  double lead = 0;  ///< How far the car will go before a turn of the wheel takes effect.
  double slip = 0;
};

struct Aim {
  double curvature = 0;    ///< Within full lock.
  double alignment = 1;    ///< The cosine of the angle between where the car goes and where it should.
  double miss = 0;         ///< How far it is to the left of the line or its detour.
  double to_go = 0;        ///< To the end of an open course.
  bool must_turn = false;  ///< To drive on would only take it further away.
};

Aim aim(const DrivingPlan& plan, const Detour& detour, const Place& place, const Going& going);
/// The curvature that takes a reversing car back along the line or its detour.
double aim_backwards(const DrivingPlan& plan, const Detour& detour, const Place& place, Vec2 heading);

}  // namespace crossway::physics::autopilot

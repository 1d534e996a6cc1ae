#pragma once

#include "physics/autopilot/autopilot.hpp"
#include "physics/autopilot/line.hpp"

namespace crossway::physics {
namespace autopilot {

/// A car as its driver thinks of it. Lengths are from its centre of mass.
struct Outline {
  double nose = 0;
  double tail = 0;
  double half_width = 0;
  double wheelbase = 0;  ///< Of a car that turns alike and steers with its front wheels only.
  double pivot = 0;      ///< How far back the point is that does not move sideways in a slow turn.
  double tightest = 0;   ///< The curvature at full lock.
  double step_over = 0;  ///< What is lower than this is driven over.
  double wading = 0;
  double tipping = 0;  ///< The sideways acceleration that would roll it.
};

}  // namespace autopilot

struct DrivingPlan {
  autopilot::Outline car;
  autopilot::Line line;
};

namespace autopilot {

/// How far ahead it looks at most, which bounds its speed.
constexpr double kLongestSight = 160;

/// One car in one step, seen from above.
struct Situation {
  const DrivingPlan* plan = nullptr;
  const CarStep* step = nullptr;
  Vec2 position;
  Vec2 heading;
  double speed = 0;      ///< Negative backwards.
  double curvature = 0;  ///< That the steering has reached.
  Place place;
};

}  // namespace autopilot
}  // namespace crossway::physics

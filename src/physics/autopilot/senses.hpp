#pragma once

// Rays, which are all that an autopilot knows of props and cars. They keep their height above the ground, and every
// scan casts them a little to one side of the last, so that in time nothing is thin enough to stay between them.

#include "physics/autopilot/forecast.hpp"

namespace crossway::physics::autopilot {

/// Moves what was moving, and forgets what is old or far behind.
void age_sightings(const Situation& now, double seconds, Autopilot& pilot);
/// A fan of straight rays, wider than a half circle.
void scan_around(const Situation& now, Vec2 facing, double range, Autopilot& pilot);
/// A narrow fan that bends with the way that the car will take.
void scan_along(const Situation& now, const Forecast& way, Autopilot& pilot);
/// A dense fan across an obstacle, to find its ends.
void scan_across(const Situation& now, Vec2 point, double half_width, Autopilot& pilot);
/// A few rays at the nearest car ahead that goes another way, so as not to lose it.
void watch_crossing_car(const Situation& now, Autopilot& pilot);
/// Takes it that something stands against the car's nose, although no ray has met it.
void suspect_obstacle(const Situation& now, Autopilot& pilot);

}  // namespace crossway::physics::autopilot

#pragma once

// How a body follows a path: its front axle stays on it, and its rear axle trails like a towed trolley.
// The bake of conflict zones and the running traffic both use these functions, so they agree on every pose.

#include <algorithm>

#include "core/box.hpp"
#include "core/path.hpp"

namespace crossway {

/// Vehicles of about one size. They share the axles of the largest, so each one's body lies within that one's.
struct SizeClass {
  double length = 0;
  double width = 0;

  /// From the front axle to the front bumper.
  [[nodiscard]] double nose() const { return 0.2 * length; }
  /// From the front axle to the rear bumper.
  [[nodiscard]] double tail() const { return length - nose(); }
  [[nodiscard]] double wheelbase() const { return 0.56 * length; }
  /// The shortest distance in which the front axle moves over by one lane.
  [[nodiscard]] double shortest_swerve() const { return std::max(7.5, 1.5 * length); }
  /// How much further the rear takes to follow it.
  [[nodiscard]] double swerve_lag() const { return 1.7 * wheelbase(); }
  [[nodiscard]] double shortest_lane_change() const { return shortest_swerve() + swerve_lag(); }

  [[nodiscard]] Box box(Vec2 axle, Vec2 facing) const {
    return {.centre = axle + facing * (nose() - (length / 2)),
            .axis = facing,
            .half_length = length / 2,
            .half_width = width / 2};
  }
};

/// The heading after the front axle has gone `metres` in a straight `direction`.
Vec2 trail(Vec2 facing, Vec2 direction, double metres, double wheelbase);

/// The heading after the front axle has gone along part of a path.
Vec2 trail_along(Vec2 facing, const Path& path, double from, double to, double wheelbase);

/// The heading at `position` of a body that has been on this lane alone.
Vec2 settled_facing(const Path& lane, double position, const SizeClass& size);

}  // namespace crossway

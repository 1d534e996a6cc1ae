#pragma once

#include "layout/roads/curves.hpp"

namespace crossway::layout::roads {

/// Whether a car can follow a curve from one pose to the other.
bool is_drivable(const Pose& from, std::span<const Vec3> curve, const Pose& to);

/// The best way between two poses that lie badly for each other: it swings out if that helps, and never reverses.
Points awkward_join(const Pose& from, const Pose& to);

}  // namespace crossway::layout::roads

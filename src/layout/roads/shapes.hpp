#pragma once

// Repairs to the shapes that a scenario gives. Real networks have lanes that are a point, or that point backwards.

#include <span>

#include "layout/roads/plan.hpp"

namespace crossway::layout::roads {

/// A lane's own shape as a path of positive length, in its driving direction.
Path repaired_lane(const Plan& plan, const Way& way, std::span<const Vec3> shape);

/// Where a lane starts a little before the one that leads to it ends, cuts the longer back, so that the movement
/// between them need not run backwards.
void part_lanes(Path& from, Path& to);

/// A movement's own shape as a path that starts exactly at `from` and ends exactly at `to`.
Path fitted_movement(const Pose& from, const Pose& to, std::span<const Vec3> shape);

}  // namespace crossway::layout::roads

#pragma once

#include <algorithm>
#include <cmath>

#include "core/vec.hpp"

namespace crossway {

/// A rectangle at any angle.
struct Box {
  Vec2 centre;
  Vec2 axis{1, 0};  ///< A unit vector along its length.
  double half_length = 0;
  double half_width = 0;

  /// Half of its extent along a unit vector.
  [[nodiscard]] double reach(Vec2 direction) const {
    return (std::abs(dot(axis, direction)) * half_length) + (std::abs(cross(axis, direction)) * half_width);
  }
};

/// How deeply two boxes overlap; negative when they are apart.
inline double overlap_depth(const Box& a, const Box& b) {
  const Vec2 between = b.centre - a.centre;
  const auto along = [&](Vec2 axis) { return a.reach(axis) + b.reach(axis) - std::abs(dot(between, axis)); };
  return std::min({along(a.axis), along(left_of(a.axis)), along(b.axis), along(left_of(b.axis))});
}

}  // namespace crossway

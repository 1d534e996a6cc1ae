#pragma once

#include <span>
#include <vector>

#include "core/vec.hpp"

namespace crossway::scenery {

/// The part of a convex shape that is on the left of a line.
inline std::vector<Vec2> left_part(std::span<const Vec2> shape, Vec2 start, Vec2 along) {
  std::vector<Vec2> part;
  part.reserve(shape.size() + 1);
  for (std::size_t i = 0; i < shape.size(); ++i) {
    const Vec2 from = shape[i];
    const Vec2 to = shape[(i + 1) % shape.size()];
    const double here = cross(along, from - start);
    const double there = cross(along, to - start);
    if (here >= 0) part.push_back(from);
    if (here * there < 0) part.push_back(from + ((to - from) * (here / (here - there))));
  }
  return part;
}

}  // namespace crossway::scenery

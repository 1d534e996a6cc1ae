#pragma once

#include "scenario/roads.hpp"

namespace crossway::scenario {

/// Of its lanes and, if it has two directions, the median between them.
inline double half_width_of(const Road& road) {
  double width = road.lanes.empty() || road.back_lanes.empty() ? 0 : road.median_width;
  for (const Lane& lane : road.lanes) width += lane.width;
  for (const Lane& lane : road.back_lanes) width += lane.width;
  return width / 2;
}

}  // namespace crossway::scenario

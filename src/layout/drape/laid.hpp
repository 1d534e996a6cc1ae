#pragma once

#include <functional>
#include <span>
#include <vector>

#include "core/vec.hpp"

namespace crossway::layout::drape {

/// A point's own height is the z that it had before it was laid. Above this it is on a bridge.
constexpr double kBridgeFrom = 0.5;
/// Below this it is in a tunnel. Down to there it lies in an open cutting.
constexpr double kTunnelFrom = -3.5;
/// Things whose own heights are nearer than this are on one level.
constexpr double kOneLevel = 1.5;

/// What is added to a point's own height.
using Lift = std::function<double(Vec3)>;

/// A line on the terrain.
struct Laid {
  std::vector<Vec3> points;
  std::vector<double> own;  ///< Each point's own height.

  void add(Vec3 point, double lift) {
    points.push_back(point + Vec3{.z = lift});
    own.push_back(point.z);
  }
};

/// Keeps the line's points, and adds those that it needs to follow `lift` to within `tolerance`.
/// `lift` is asked about points in order along the line.
Laid lay_line(std::span<const Vec3> points, double tolerance, const Lift& lift);
Laid lay_level(std::span<const Vec3> points, double lift);

}  // namespace crossway::layout::drape

#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "core/vec.hpp"

namespace crossway {

/// A polyline that is measured along its plan view, so that a change of height leaves positions on it alone.
class Path {
 public:
  Path() = default;
  /// Drops points that repeat their predecessor. One point makes a path of length zero.
  explicit Path(std::span<const Vec3> points);

  [[nodiscard]] double length() const { return stations_.empty() ? 0 : stations_.back(); }
  [[nodiscard]] const std::vector<Vec3>& points() const { return points_; }
  /// The distance from the start to each point.
  [[nodiscard]] const std::vector<double>& stations() const { return stations_; }

  /// The index of the point that starts the segment at `s`.
  [[nodiscard]] std::size_t segment_at(double s) const;
  /// Goes on straight and level beyond either end.
  [[nodiscard]] Vec3 at(double s) const;
  [[nodiscard]] Vec2 direction_at(double s) const;
  /// The position of the path's nearest point to `point`.
  [[nodiscard]] double project(Vec2 point) const;
  [[nodiscard]] Path slice(double from, double to) const;

 private:
  std::vector<Vec3> points_;
  std::vector<double> stations_;
};

}  // namespace crossway

#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "layout/ground/steps.hpp"

namespace crossway::layout::ground {

/// How far along a segment, from 0 to 1, its nearest point to `point` is.
inline double share_along(Vec2 point, Vec2 from, Vec2 to) {
  const double square = dot(to - from, to - from);
  return square > 0 ? std::clamp(dot(point - from, to - from) / square, 0.0, 1.0) : 0;
}

/// To the nearest point of a line of one or more points.
double distance_to_stroke(Vec2 point, std::span<const Vec2> stroke);

/// Finds whether any of many discs is near a point.
class Discs {
 public:
  /// It is quickest when asked about distances near `usual_reach`.
  explicit Discs(double usual_reach);

  void add(Vec2 centre, double radius);
  void add_along(const Path& path, double half_width);
  [[nodiscard]] bool any_within(Vec2 point, double reach) const;

 private:
  struct Disc {
    Vec2 centre;
    double radius = 0;
  };
  /// Calls `visit` with the key of each cell near the point, until that returns true.
  template <class Visit>
  bool any_cell(Vec2 point, double reach, const Visit& visit) const;

  double cell_;
  std::unordered_map<std::uint64_t, std::vector<Disc>> cells_;
};

/// An area of the scenario, placed in the site.
class Region {
 public:
  Region(const scenario::Area& area, const Work& work, const Source& source);

  [[nodiscard]] bool contains(Vec2 point) const;
  // The corners of a rectangle round its part of the terrain.
  [[nodiscard]] Vec2 south_west() const { return south_west_; }
  [[nodiscard]] Vec2 north_east() const { return north_east_; }

 private:
  const scenario::Area* area_;
  Discs middle_;
  Vec2 south_west_{kForever, kForever};
  Vec2 north_east_{-kForever, -kForever};
};

}  // namespace crossway::layout::ground

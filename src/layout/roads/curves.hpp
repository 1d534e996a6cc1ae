#pragma once

// The shapes that roads are drawn with.

#include <numbers>
#include <optional>
#include <span>
#include <vector>

#include "core/path.hpp"
#include "core/vec.hpp"

namespace crossway::layout::roads {

constexpr double kDegree = std::numbers::pi / 180;

using Points = std::vector<Vec3>;

struct Pose {
  Vec3 point;
  Vec2 heading{1, 0};  ///< A unit vector.

  [[nodiscard]] Pose reversed() const { return {.point = point, .heading = -heading}; }
  [[nodiscard]] Pose moved(double ahead, double left = 0) const {
    return {.point = point + at_height((heading * ahead) + (left_of(heading) * left), 0), .heading = heading};
  }
};

Pose start_of(const Path& path);
Pose end_of(const Path& path);

/// The place `left` of a path at `station`. Its heading turns smoothly from one segment to the next.
Pose beside(const Path& path, double station, double left);
/// The line `left` of a path between two stations. It runs backwards if `to` is the smaller.
Points alongside(const Path& path, double from, double to, double left);
/// Where on `a` it first crosses `b`.
std::optional<Vec2> first_crossing(std::span<const Vec3> a, std::span<const Vec3> b);

void append(Points& points, std::span<const Vec3> more);
/// Drops the points that repeat their predecessor or lie on a straight line. Both ends stay.
Points simplified(std::span<const Vec3> points);

/// A smooth curve that is tangent to both poses: the widest arc between them for a turn, or else an S.
Points join(const Pose& from, const Pose& to);
/// A smooth curve through two or more distinct points, whose height never overshoots theirs.
Points curve_through(std::span<const Vec3> points);

/// A U-turn between lanes that are too close for a half circle: it swings out, goes round and swings back.
struct Loop {
  double radius = 6;
  double swing_radius = 6;
  double share_before = 0.5;  ///< How much of the extra width is won before going round.
  double least_depth = 0;     ///< From its start to the centre of its circle.
};
Points turn_round(const Pose& from, const Pose& to, const Loop& loop);

}  // namespace crossway::layout::roads

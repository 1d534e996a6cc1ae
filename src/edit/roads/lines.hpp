#pragma once

// Centre lines, and the points that a road's `via` needs to follow one.

#include <span>
#include <vector>

#include "core/path.hpp"

namespace crossway::edit::roads {

using Points = std::vector<Vec3>;

/// The centre line that layout draws.
Path line_through(Vec3 from, std::span<const Vec3> via, Vec3 to);
/// A line that comes back to its first point without a kink.
Path ring_through(std::span<const Vec3> points);
Path backwards(const Path& line);
/// Few points that keep a road on `line`: those of `known` if they will do.
Points via_along(const Path& line, const Points& known = {});
/// Draws points in until no bend is tighter than `radius`.
Points eased(Vec3 from, Points via, Vec3 to, double radius);

Vec3 nearest_on(const Path& line, Vec2 point);
double distance_to(const Path& line, Vec2 point);
/// Whether the boxes round two lines come within `margin` of each other.
bool may_meet(const Path& a, const Path& b, double margin);

struct Intersection {
  double first = 0;  ///< The station on either line.
  double second = 0;
  double sine = 1;  ///< Of the angle between them.
};
/// In order along `a`. Given one line twice, it finds each place where that crosses itself once.
std::vector<Intersection> intersections(const Path& a, const Path& b);

}  // namespace crossway::edit::roads

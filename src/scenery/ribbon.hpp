#pragma once

#include <vector>

#include "core/path.hpp"
#include "scenery/mesh.hpp"

namespace crossway::scenery {

/// A stretch of a path, as positions along it.
struct Stretch {
  double from = 0;
  double to = 0;
};

/// A band beside a path, as distances to its left.
struct Band {
  double right = 0;
  double left = 0;

  static constexpr Band around(double middle, double width) { return {middle - (width / 2), middle + (width / 2)}; }
};

/// The point `left` metres to the left of position `s`.
Vec3 beside(const Path& path, double s, double left);

/// The line that runs `left` metres to the left of a path and `up` above it, with one point for each of the path's.
std::vector<Vec3> offset_line(const Path& path, double left, double up = 0);

/// A level band along a path, `up` above it.
void add_ribbon(Mesh& mesh, const Path& path, Band band, double up = 0);

/// A band that is round on the outside of each bend, for paths that turn more tightly than they are wide.
void add_rounded_ribbon(Mesh& mesh, const Path& path, double width);

/// The two sides and two ends of a band, between two heights above the path.
void add_walls(Mesh& mesh, const Path& path, Band band, double low, double high);

}  // namespace crossway::scenery

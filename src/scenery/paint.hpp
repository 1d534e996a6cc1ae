#pragma once

#include <span>

#include "scenery/ribbon.hpp"
#include "scenery/strips.hpp"

namespace crossway::scenery {

constexpr double kLineWidth = 0.14;

/// Paints on the road, in the coordinates of a path: x along it and y to its left.
class Painter {
 public:
  Painter(Mesh& mesh, const Path& path) : mesh_(&mesh), path_(&path) {}
  /// Its lines and dashes break off just before `gaps`.
  Painter(Mesh& mesh, const Path& path, const Strips& gaps) : mesh_(&mesh), path_(&path), gaps_(&gaps) {}

  /// Follows the path's bends.
  void line(Stretch stretch, Band band) const;
  /// Dashes of about 3 m, spaced so that a whole number fits.
  void dashes(Stretch stretch, Band band) const;
  /// A convex shape with straight sides.
  void shape(std::span<const Vec2> corners) const;
  /// A line with straight pieces between its points.
  void stroke(std::span<const Vec2> points, double width) const;

 private:
  [[nodiscard]] std::vector<Vec3> place(std::span<const Vec2> points) const;

  Mesh* mesh_;
  const Path* path_;
  const Strips* gaps_ = nullptr;
};

}  // namespace crossway::scenery

#pragma once

#include <array>
#include <span>
#include <vector>

#include "scenery/cells.hpp"
#include "scenery/mesh.hpp"

namespace crossway::scenery {

/// Ground that is made up of triangles, indexed by place.
class Cover {
 public:
  /// The faces of a mesh that show from above.
  void add(const Mesh& mesh);
  void add(std::span<const Vec3> outline);

  /// Whether a triangle lies within `margin` (at most a metre) of `point`, at about its height.
  [[nodiscard]] bool covers(Vec3 point, double margin = 0) const;

 private:
  struct Triangle {
    std::array<Vec2, 3> corners;  ///< Counter-clockwise.
    Vec3 low;
    Vec3 high;
  };

  void file(const Triangle& triangle);

  std::vector<Triangle> triangles_;
  Cells<std::uint32_t> cells_;
};

}  // namespace crossway::scenery

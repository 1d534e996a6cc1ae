#pragma once

// The baked light of all that lies level and open, as two pictures from above.

#include <string>

#include "scenery/bake/bake.hpp"

namespace crossway::scenery {

class FloorLight {
 public:
  /// `triangles` are further solids, three corners each.
  FloorLight(const Scenery& scenery, std::span<const Vec3> triangles, Vec3 towards_sun);

  /// Whether the pictures are of a surface that faces up at this point, and not of one below it.
  [[nodiscard]] bool shows(Vec3 point) const;
  /// From the top left, from 0 to 1. The pictures' edges are white, so all beyond them is fully lit.
  [[nodiscard]] Vec2 place_of(Vec2 point) const;

  // Grey PNG files.
  [[nodiscard]] std::string ambient_picture() const;  ///< Linear.
  [[nodiscard]] std::string shadow_picture() const;   ///< In sRGB.

 private:
  [[nodiscard]] std::string picture(const std::function<double(Vec2)>& brightness) const;

  LightMap ambient_;
  std::optional<LightMap> sun_;
  Level square_;
};

}  // namespace crossway::scenery

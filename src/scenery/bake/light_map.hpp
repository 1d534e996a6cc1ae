#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/vec.hpp"

namespace crossway::scenery {

/// Raise it with any change to what a bake gives, so that cached maps are no longer used.
constexpr std::uint32_t kLightMapVersion = 2;

/// A square of the site, seen from above.
struct Level {
  Vec2 corner;  ///< South-west.
  double size = 0;
};

/// Squares within each other, from a small one at `focus` to one that covers the rectangle from `low` to `high`.
std::vector<Level> plan_levels(Vec2 focus, Vec2 low, Vec2 high);

/// In a map of the sun, the texel is a beam: `share` of it is stopped at `height`, and the rest `span` lower down.
/// In a map of ambient light, the floor at `height` sees `share` of the sky, and `span` above it nothing is hidden.
struct Texel {
  std::uint16_t height = 0;  ///< In `LightMap::height_unit`, above `LightMap::lowest`.
  std::uint8_t share = 255;  ///< In 255ths.
  std::uint8_t span = 0;     ///< The square root of metres, in sixteenths.
};

struct LightMap {
  int side = 0;  ///< Of each level, in texels.
  double lowest = 0;
  double height_unit = 1;
  /// Texels lie in the level plane at this height. A point belongs to the one that it covers, seen from `towards`.
  double plane = 0;
  Vec3 towards{0, 0, 1};
  std::vector<Level> levels;  ///< The finest first.
  std::vector<Texel> texels;  ///< Level by level, and row by row from the south-west.

  /// Makes room for heights from `low` to `high`.
  void span_heights(double low, double high);
  /// Rounds the height down and the span up, so that no surface shades itself.
  [[nodiscard]] Texel pack(double height, double share, double span) const;
  /// The middle of a texel.
  [[nodiscard]] Vec2 place_of(const Level& level, int column, int row) const;
  /// The file that a viewer fetches.
  [[nodiscard]] std::string bytes() const;
};

}  // namespace crossway::scenery

#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "core/ground_vocabulary.hpp"
#include "core/vec.hpp"

namespace crossway {

/// A grid of heights. Each cell is two triangles, split from its south-west corner to its north-east one.
/// Without samples it is an endless plain of tarmac.
struct Terrain {
  Vec2 origin;  ///< The south-west sample.
  Vec2 spacing{1, 1};
  std::size_t columns = 0;
  std::size_t rows = 0;
  std::vector<float> heights;     ///< Row by row, from the south.
  std::vector<Surface> surfaces;  ///< Likewise. Each holds for the ground nearest to it.
  std::optional<double> water_level;
  SurfaceFeels feels = kUsualFeels;
  double plain_height = 0;

  [[nodiscard]] bool is_plain() const { return heights.empty(); }
  [[nodiscard]] Vec2 far_corner() const;
  [[nodiscard]] bool contains(Vec2 point) const;
  // Beyond the edge, these answer for the nearest point of it.
  [[nodiscard]] double height_at(Vec2 point) const;
  [[nodiscard]] Vec3 normal_at(Vec2 point) const;
  [[nodiscard]] Surface surface_at(Vec2 point) const;
};

}  // namespace crossway

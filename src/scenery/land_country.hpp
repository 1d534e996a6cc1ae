#pragma once

#include "scenery/scenery.hpp"
#include "site/terrain.hpp"

namespace crossway::scenery {

/// A terrain, which must outlive it and have samples, and beyond its edge a plain that it eases into.
class Country {
 public:
  explicit Country(const Terrain& terrain);

  [[nodiscard]] double height_at(Vec2 point) const;
  [[nodiscard]] Blend blend_at(Vec2 point) const;
  /// How far a point is from the terrain. Zero on it.
  [[nodiscard]] double beyond_edge(Vec2 point) const;
  /// Whether water lies all round.
  [[nodiscard]] bool is_island() const { return plain_ < terrain_->water_level.value_or(plain_); }

 private:
  const Terrain* terrain_;
  Blend plain_blend_;
  double plain_ = 0;
  double easing_ = 0;
  bool is_coast_ = false;  ///< Much of the edge is under water, which then goes on to the horizon.
};

}  // namespace crossway::scenery

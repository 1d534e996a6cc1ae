#pragma once

#include "site/terrain.hpp"

namespace crossway::scenery {

/// Linear red, green and blue.
Vec3 colour_of(Surface surface);

/// Colours a terrain, which must outlive it and have samples.
class LandColours {
 public:
  explicit LandColours(const Terrain& terrain);

  [[nodiscard]] Vec3 at(Vec2 point) const;

 private:
  const Terrain* terrain_;
  double middle_ = 0;  ///< Of its heights.
  double range_ = 1;
};

}  // namespace crossway::scenery

#pragma once

#include "scenery/scenery.hpp"

namespace crossway::scenery {

/// Level grass round `middle`, with nothing on it.
inline Scenery yard(Vec3 middle = {}) {
  Scenery scenery{.bounds = {.low = middle, .high = middle}, .focus = middle};
  scenery.meshes[Material::Grass].floor(std::array{moved(middle, {-300, -300}), moved(middle, {300, -300}),
                                                   moved(middle, {300, 300}), moved(middle, {-300, 300})});
  return scenery;
}

inline bool to_the_end(double /*done*/) { return true; }

}  // namespace crossway::scenery

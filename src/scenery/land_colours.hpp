#pragma once

#include "scenery/scenery.hpp"

namespace crossway::scenery {

/// Linear red, green and blue, from 0xRRGGBB.
Vec3 linear_colour(std::uint32_t colour);

/// For viewers that have no textures to blend.
Vec3 colour_of(const Blend& blend);

}  // namespace crossway::scenery

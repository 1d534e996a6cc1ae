#pragma once

#include <span>

#include "scenery/mesh.hpp"

namespace crossway::scenery {

/// Fills an outline. It may be concave, go either way round, touch or cross itself, or enclose nothing.
void fill_outline(Mesh& mesh, std::span<const Vec3> outline);

}  // namespace crossway::scenery

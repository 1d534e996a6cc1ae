#pragma once

#include <span>

#include "core/path.hpp"
#include "scenery/mesh.hpp"

namespace crossway::scenery {

/// Fills an outline. It may be concave, go either way round, touch or cross itself, or enclose nothing.
void fill_outline(Mesh& mesh, std::span<const Vec3> outline);

/// Once round an outline, counter-clockwise.
Path closed(std::span<const Vec3> outline);
/// Likewise from the middle of a side, so that a band along it is mitred at every corner.
Path ring_round(std::span<const Vec3> outline);

}  // namespace crossway::scenery

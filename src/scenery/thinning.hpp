#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "scenery/mesh.hpp"
#include "site/site.hpp"

// A town is drawn with less than a crossroads can afford.

namespace crossway::scenery {

/// A copy whose tracks, paths and outlines lack the points that move them by only a few centimetres.
Site thinned(const Site& site);

/// A mesh whose faces share their vertices, where those were made at about the same time and look alike.
struct Welded {
  std::vector<Vec3> positions;
  std::vector<std::array<std::int8_t, 4>> normals;  ///< In 127ths. The fourth is padding.
  std::vector<std::uint32_t> tints;
  std::vector<std::uint32_t> indices;
};

Welded welded(const Mesh& mesh);

}  // namespace crossway::scenery

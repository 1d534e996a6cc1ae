#pragma once

#include <string_view>

#include "import/ground/globe.hpp"

namespace crossway::osm {

/// The name of the region if traffic keeps left there, and else empty. It may be wrong within 100 km of a land border.
std::string_view left_driving_region(ground::Place place);

}  // namespace crossway::osm

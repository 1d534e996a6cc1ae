#pragma once

#include <string_view>

#include "import/osm/read/record.hpp"

namespace crossway::osm {

/// Gives the objects of one unpacked PrimitiveBlock. Throws `wire::Damaged`.
void read_pbf_block(std::string_view bytes, const Sink& sink);

}  // namespace crossway::osm

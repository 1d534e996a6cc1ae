#pragma once

#include "import/osm/import.hpp"

namespace crossway::osm {

/// Gives a street its lanes, once it has its class and its speed limit. `allowed` is who may use the way at all.
void read_lanes(const Way& way, Permissions allowed, Street& street, Import& import);

}  // namespace crossway::osm

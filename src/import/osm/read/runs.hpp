#pragma once

#include <optional>
#include <span>

#include "import/osm/map.hpp"

namespace crossway::osm {

/// Gives a way its runs within the map's bounds, and the map the nodes at which they are cut.
/// `course` has nothing for a node that is missing.
void cut_runs(std::span<const std::optional<NodeIndex>> course, Way& way, Map& map);

}  // namespace crossway::osm

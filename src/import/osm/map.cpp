#include "import/osm/map.hpp"

#include <algorithm>

namespace crossway::osm {

const Node* Map::node(Id id) const {
  const auto found =
      std::ranges::partition_point(nodes, [&](const Node& node) { return !node.is_made && node.id < id; });
  return found != nodes.end() && !found->is_made && found->id == id ? &*found : nullptr;
}

const Way* Map::way(Id id) const {
  const auto found = std::ranges::lower_bound(ways, id, {}, &Way::id);
  return found != ways.end() && found->id == id ? &*found : nullptr;
}

}  // namespace crossway::osm

#include <algorithm>
#include <map>

#include "import/osm/demand/demand.hpp"
#include "import/osm/street_values.hpp"

namespace crossway::osm::demand {
namespace {

/// One whose tags say who may pass has had its effect on the lanes.
bool is_plain_gate(const Node& node) {
  return is_among(node.tags["barrier"], {"gate", "lift_gate", "swing_gate", "sliding_gate"}) &&
         first_of(node.tags, {"motorcar", "motor_vehicle", "vehicle", "access"}).empty();
}

}  // namespace

void close_gates(Import& import) {
  std::map<NodeIndex, int> ends;
  for (const RoadOrigin& road : import.roads) {
    if (road.nodes.empty()) continue;
    ++ends[road.nodes.front()];
    ++ends[road.nodes.back()];
  }
  // A gate that is mapped on a junction does not say which arm it closes.
  const auto closes = [&](NodeIndex node) { return is_plain_gate(import.map->nodes[node]) && ends[node] <= 2; };
  for (std::size_t i = 0; i < import.roads.size(); ++i) {
    const RoadOrigin& origin = import.roads[i];
    if (origin.street.road_class <= RoadClass::Tertiary || std::ranges::none_of(origin.nodes, closes)) continue;
    scenario::Road& road = import.scenario.roads[i];
    for (scenario::Lane& lane : road.lanes) lane.allowed.deny(VehicleClass::Car);
    for (scenario::Lane& lane : road.back_lanes) lane.allowed.deny(VehicleClass::Car);
    import.note(ImportNote::Kind::Guessed, "road " + road.id, "its gate opens only for site traffic");
  }
}

}  // namespace crossway::osm::demand

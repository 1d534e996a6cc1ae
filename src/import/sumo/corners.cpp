#include "import/sumo/corners.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace crossway::sumo {
namespace {

using Ways = Table<EdgeId, Footway>;

/// Doors are ordered by a point this far along their footways, which tells apart those that end side by side.
constexpr double kLookBack = 3;

std::vector<Corner> walking_areas(const Network& network, const Ways& ways) {
  std::map<EdgeId, Corner> areas;
  for (const EdgeId id : network.edges.ids()) {
    const Edge& edge = network.edges[id];
    if (edge.function != Edge::Function::WalkingArea) continue;
    areas[id] = {.id = edge.id, .line = edge.line, .paving = &edge.lanes.front()};
  }
  const auto join = [&](EdgeId area, Door door) {
    const auto found = areas.find(area);
    if (found == areas.end() || !ways[door.edge] || std::ranges::contains(found->second.doors, door)) return;
    found->second.doors.push_back(door);
    // SUMO spreads such an area over the carriageway.
    if (ways[door.edge].form == Footway::Form::Verge) found->second.paving = nullptr;
  };
  for (const EdgeId id : network.edges.ids()) {
    for (const Lane& lane : network.edges[id].lanes) {
      for (const Connection& connection : lane.connections) {
        join(connection.to.edge, {.edge = id, .at_end = true});
        join(id, {.edge = connection.to.edge});
      }
    }
  }
  return areas | std::views::values | std::ranges::to<std::vector>();
}

std::vector<Corner> whole_junctions(const Network& network, const Ways& ways) {
  std::map<std::string_view, Corner> junctions;
  for (const Node& node : network.nodes) junctions[node.id] = {.id = node.id, .line = node.line};
  const auto join = [&](const std::string& junction, Door door) {
    if (const auto found = junctions.find(junction); found != junctions.end()) found->second.doors.push_back(door);
  };
  for (const EdgeId id : network.edges.ids()) {
    if (!ways[id]) continue;
    join(network.edges[id].from, {.edge = id});
    join(network.edges[id].to, {.edge = id, .at_end = true});
  }
  return junctions | std::views::values | std::ranges::to<std::vector>();
}

void order_doors(Corner& corner, const Ways& ways) {
  Vec2 middle;
  for (const Door door : corner.doors) {
    middle = middle + (door.on(ways[door.edge]).xy() * (1 / static_cast<double>(corner.doors.size())));
  }
  std::ranges::stable_sort(corner.doors, {}, [&](Door door) {
    const Path& path = ways[door.edge].path;
    const Vec2 towards = path.at(door.at_end ? path.length() - kLookBack : kLookBack).xy() - middle;
    return std::atan2(towards.y, towards.x);
  });
}

}  // namespace

std::vector<Corner> corners_of(const Network& network, const Ways& ways) {
  std::vector<Corner> corners = walking_areas(network, ways);
  if (corners.empty()) corners = whole_junctions(network, ways);
  for (Corner& corner : corners) order_doors(corner, ways);
  return corners;
}

}  // namespace crossway::sumo

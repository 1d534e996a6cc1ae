#include "import/sumo/paths.hpp"

#include <algorithm>
#include <functional>
#include <queue>
#include <tuple>
#include <vector>

#include "import/sumo/movements.hpp"

namespace crossway::sumo {
namespace {

bool admits(const Edge& edge, VehicleClass vehicle_class) {
  return edge.is_road &&
         std::ranges::any_of(edge.lanes, [&](const Lane& lane) { return lane.allowed.allows(vehicle_class); });
}

double travel_time(const Edge& edge) {
  return edge.length() / std::max(std::ranges::max_element(edge.lanes, {}, &Lane::speed)->speed, kLowestSpeedLimit);
}

}  // namespace

std::vector<EdgeId> successors(const Network& network, EdgeId edge, VehicleClass vehicle_class) {
  const auto allows = [&](LaneRef lane) { return !lane.edge || network.lane(lane).allowed.allows(vehicle_class); };
  std::vector<EdgeId> next;
  for (const Lane& lane : network.edges[edge].lanes) {
    if (!lane.allowed.allows(vehicle_class)) continue;
    for (const Connection& connection : lane.connections) {
      const bool is_open = connection.allowed.allows(vehicle_class) && allows(connection.via) && allows(connection.to);
      if (is_open && network.edges[connection.to.edge].is_road) next.push_back(connection.to.edge);
    }
  }
  return next;
}

bool is_drivable(const Network& network, std::span<const EdgeId> edges, VehicleClass vehicle_class) {
  const auto is_gap = [&](EdgeId from, EdgeId to) {
    return !std::ranges::contains(successors(network, from, vehicle_class), to);
  };
  return !edges.empty() && admits(network.edges[edges.front()], vehicle_class) &&
         std::ranges::adjacent_find(edges, is_gap) == edges.end();
}

Ends quickest_ends(const Network& network, std::span<const EdgeId> sources, std::span<const EdgeId> targets,
                   VehicleClass vehicle_class) {
  using Visit = std::tuple<double, EdgeId, EdgeId>;  // The time at the edge's end, the edge, and its source.
  std::priority_queue<Visit, std::vector<Visit>, std::greater<>> queue;
  std::vector<bool> is_queued(network.edges.size());
  // An edge costs the same by whatever way it is reached, so the first to reach it is the quickest.
  const auto reach = [&](EdgeId edge, double time, EdgeId source) {
    if (is_queued[edge.index]) return;
    is_queued[edge.index] = true;
    queue.emplace(time + travel_time(network.edges[edge]), edge, source);
  };
  for (const EdgeId source : sources) {
    if (admits(network.edges[source], vehicle_class)) reach(source, 0, source);
  }
  while (!queue.empty()) {
    const auto [time, edge, source] = queue.top();
    queue.pop();
    if (std::ranges::contains(targets, edge)) return {.from = source, .to = edge};
    for (const EdgeId next : successors(network, edge, vehicle_class)) reach(next, time, source);
  }
  return {};
}

}  // namespace crossway::sumo

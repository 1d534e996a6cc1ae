#include "import/sumo/reach.hpp"

#include <algorithm>

#include "import/sumo/paths.hpp"

namespace crossway::sumo {
namespace {

constexpr std::size_t kMostHubs = 16;

using Neighbours = Table<EdgeId, std::vector<EdgeId>>;

std::vector<bool> reached_from(EdgeId start, const Neighbours& neighbours) {
  std::vector<bool> reached(neighbours.size());
  for (std::vector open{start}; !open.empty();) {
    const EdgeId edge = open.back();
    open.pop_back();
    if (reached[edge.index]) continue;
    reached[edge.index] = true;
    open.append_range(neighbours[edge]);
  }
  return reached;
}

}  // namespace

bool Reach::leads(EdgeId from, EdgeId to, VehicleClass vehicle_class) {
  std::vector<Hub>& hubs = hubs_[vehicle_class];
  for (const Hub& hub : hubs) {
    if (hub.before[from.index] && hub.after[to.index]) return true;
    if (hub.after[from.index] && !hub.after[to.index]) return false;
    if (hub.before[to.index] && !hub.before[from.index]) return false;
  }
  if (!quickest_ends(*network_, {&from, 1}, {&to, 1}, vehicle_class).from) return false;
  if (hubs.size() < kMostHubs) hubs.push_back(hub_at(hubs.size() % 2 == 0 ? from : to, vehicle_class));
  return true;
}

Reach::Hub Reach::hub_at(EdgeId edge, VehicleClass vehicle_class) const {
  Neighbours next(network_->edges.size());
  Neighbours previous(next.size());
  for (const EdgeId id : next.ids()) {
    if (!network_->edges[id].is_road) continue;
    next[id] = successors(*network_, id, vehicle_class);
    for (const EdgeId to : next[id]) previous[to].push_back(id);
  }
  return {.before = reached_from(edge, previous), .after = reached_from(edge, next)};
}

}  // namespace crossway::sumo

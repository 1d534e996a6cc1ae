#pragma once

#include <map>
#include <vector>

#include "import/sumo/network.hpp"

namespace crossway::sumo {

/// Tells whether one edge leads to another. On a road network nearly all trips could go by way of one and the same
/// edge, a hub, so few need a search.
class Reach {
 public:
  explicit Reach(const Network& network) : network_(&network) {}

  bool leads(EdgeId from, EdgeId to, VehicleClass vehicle_class);

 private:
  struct Hub {
    std::vector<bool> before;  ///< For each edge, whether it leads to the hub.
    std::vector<bool> after;
  };

  [[nodiscard]] Hub hub_at(EdgeId edge, VehicleClass vehicle_class) const;

  const Network* network_;
  std::map<VehicleClass, std::vector<Hub>> hubs_;
};

}  // namespace crossway::sumo

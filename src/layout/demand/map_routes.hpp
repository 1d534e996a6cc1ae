#pragma once

#include <map>
#include <vector>

#include "layout/draft.hpp"
#include "scenario/route_graph.hpp"

namespace crossway::layout {

/// Routes over a site that was made from a map. They keep to its longer bans, and cut through no service or private
/// road. Those from one link, asked for in a row, cost one search.
class MapRoutes {
 public:
  explicit MapRoutes(const Draft& draft);

  /// Both ends included. Empty if there is no way.
  std::vector<LinkId> between(LinkId from, LinkId to, VehicleClass vehicle_class);

 private:
  scenario::RouteGraph graph_;
  std::map<VehicleClass, scenario::RouteSearch> searches_;
};

}  // namespace crossway::layout

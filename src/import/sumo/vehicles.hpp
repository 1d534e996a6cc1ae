#pragma once

#include <optional>
#include <vector>

#include "import/sumo/context.hpp"
#include "import/sumo/reach.hpp"
#include "import/sumo/routes.hpp"
#include "import/sumo/schedule.hpp"
#include "import/sumo/trips.hpp"
#include "scenario/demand.hpp"

namespace crossway::sumo {

/// A <vehicle>, <trip> or <flow> with all that is inside it.
struct Vehicle {
  scenario::Flow flow;  ///< Its id, source, types and departure.
  std::vector<VehicleClass> classes;
  Schedule schedule;
  RouteChoice routes;
  Trip trip;  ///< Counts only if there are no routes.
  std::vector<Stop> stops;
  int first_edge = 0;  ///< The part of its route that it drives.
  std::optional<int> last_edge;
  bool departs_at_stop = false;
};

/// Adds the vehicle's flow, or a flow for each of its vehicles where they differ in a way that one cannot express.
void add_flows(Vehicle vehicle, const Trips& trips, Reach& reach, const Context& context,
               std::vector<scenario::Flow>& flows);

}  // namespace crossway::sumo

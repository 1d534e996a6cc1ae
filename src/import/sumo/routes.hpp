#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "import/sumo/context.hpp"
#include "import/sumo/stops.hpp"

namespace crossway::sumo {

struct Route {
  std::vector<EdgeId> edges;  ///< Empty if one is unknown and the configuration ignores route errors.
  std::vector<Stop> stops;    ///< Their `until` counts from the vehicle's departure.
};

struct RouteShare {
  std::shared_ptr<const Route> route;
  double share = 1;
};

/// One route, or a distribution.
using RouteChoice = std::vector<RouteShare>;

/// The edges in an attribute. Nothing if one is unknown and the configuration ignores route errors.
std::optional<std::vector<EdgeId>> read_edges(const xml::Element& element, std::string_view attribute,
                                              const Context& context);

/// The <route> and <routeDistribution> elements so far.
class Routes {
 public:
  explicit Routes(const Context& context) : context_(context) {}

  /// Takes an element of either kind, and returns whether it did. One inside a vehicle is not kept by its id.
  bool open(const xml::Element& element, bool in_vehicle);
  /// Gives the route or distribution that this completes, if any.
  RouteChoice close(std::string_view name);
  /// Returns whether a route was open to take it.
  bool add_stop(const Stop& stop);

  [[nodiscard]] const RouteChoice& named(std::string_view id, const xml::Element& element) const {
    return look_up(choices_, id, "route", element);
  }

 private:
  struct OpenRoute {
    Route route;
    RouteChoice* entry = nullptr;
    double probability = 1;
    int repeats = 0;
    double cycle_time = 0;
  };
  struct OpenDistribution {
    RouteChoice members;
    RouteChoice* entry = nullptr;
    Source source;
  };

  void open_route(const xml::Element& element, bool in_vehicle);
  void open_distribution(const xml::Element& element, bool in_vehicle);
  void add_members(const RouteChoice& members, double probability);

  Context context_;
  ByName<RouteChoice> choices_;
  std::optional<OpenRoute> route_;
  std::optional<OpenDistribution> distribution_;
};

}  // namespace crossway::sumo

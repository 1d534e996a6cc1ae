#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "core/vocabulary.hpp"

namespace crossway::scenario {

struct BusStop {
  std::string id;
  Source source;
  std::string road;
  int lane = 0;
  double from = 0;  ///< From the road's start; from its end if negative.
  double to = 0;
};

/// A halt on the way, at a bus stop or at a place of its own.
struct Stop {
  Source source;
  std::string bus_stop;
  std::string road;
  int lane = 0;
  std::optional<double> position;  ///< Of the front bumper; from the end if negative. The road's end by default.
  double duration = 0;
  double until = 0;  ///< It does not leave before this time of the run.
};

struct TypeShare {
  std::string type;
  double share = 1;
};

struct RouteShare {
  enum class Form : std::uint8_t {
    Explicit,  ///< Every road, in order.
    Trip,      ///< The first road, any to pass on the way, and the last: joined by the quickest path.
    Turning    ///< The first road; turning shares decide the rest.
  };
  Form form = Form::Explicit;
  std::vector<std::string> roads;
  double share = 1;
};

/// A stream of vehicles, or a single one.
struct Flow {
  std::string id;
  Source source;
  std::vector<Period> periods;
  std::vector<TypeShare> types;
  std::vector<RouteShare> routes;
  Departure departure;
  std::vector<Stop> stops;
};

/// Where the vehicles on `road` go that have no route. Each share names the next road, or a turn.
struct TurningShares {
  struct Share {
    std::string to_road;
    std::optional<Turn> turn;
    double share = 0;
  };
  Source source;
  std::string road;
  std::vector<Share> shares;
};

}  // namespace crossway::scenario

#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "core/vocabulary.hpp"
#include "site/ids.hpp"

namespace crossway {

struct Stop {
  TrackId lane;
  double position = 0;  ///< Of the front bumper, along the lane's path.
  double duration = 0;
  double until = 0;
};

/// One kind of vehicle on one route, and its share of a flow.
struct Journey {
  double share = 1;  ///< The shares of a flow add up to 1.
  TypeId type;
  std::vector<LinkId> route;            ///< Each joins the next by a movement that the type may use.
  bool follows_turning_shares = false;  ///< Beyond the end of `route`.
};

struct Flow {
  std::string name;             ///< Unique, and safe in a CSV cell that is not quoted.
  std::vector<Period> periods;  ///< In time order, not overlapping.
  std::vector<Journey> journeys;
  /// Its lane is an index into the link's lanes. Its positions are along lane paths, lead-in included, never negative.
  Departure departure;
  std::vector<Stop> stops;  ///< In the order of the route.
};

struct TurningShare {
  LinkId to;
  double share = 0;
};

}  // namespace crossway

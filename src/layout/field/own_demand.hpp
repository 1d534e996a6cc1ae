#pragma once

// The scenario's own demand, where what was counted at a junction takes its place.

#include <map>
#include <string>
#include <vector>

#include "layout/field/legs.hpp"

namespace crossway::layout {

struct Replacing {
  bool motors = true;
  bool riders = false;
};

struct Replaced {
  std::vector<std::string> flows;  ///< Those that lost trips.
  std::map<TypeId, double> mix;    ///< How many vehicles of each type those were, in about an hour.
};

/// Takes out every trip that would pass through the junction, and leaves all others as often as they were.
/// For use after `plan_demand`.
Replaced remove_trips_through(Site& site, const Legs& legs, Replacing replacing);

}  // namespace crossway::layout

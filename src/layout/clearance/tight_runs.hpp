#pragma once

#include <set>
#include <vector>

#include "site/site.hpp"

namespace crossway::layout {

/// A part of some route on which lanes are hard to change, with the link before it and the link after it.
struct TightRun {
  struct Link {
    LinkId link;
    int stop_lane = -1;
    double stop_position = 0;
    auto operator<=>(const Link&) const = default;
  };
  SizeId size;
  VehicleClass vehicle_class = VehicleClass::Car;
  std::vector<Link> links;
  auto operator<=>(const TightRun&) const = default;
};

std::set<TightRun> find_tight_runs(const Site& site);

}  // namespace crossway::layout

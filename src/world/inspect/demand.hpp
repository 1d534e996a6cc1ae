#pragma once

#include <vector>

#include "world/world.hpp"

namespace crossway {

struct DemandReport {
  struct Share {
    Kind kind = Kind::Car;
    double factor = 1;
    double share = 0;  ///< Of the vehicles of the coming hour or, if there are none, of the first day.
  };

  std::vector<Share> mix;  ///< For each kind that demand asks for.
  double walker_scale = 1;
};

/// What has been submitted for the next step counts as set.
DemandReport inspect_demand(const World& world);

}  // namespace crossway

#pragma once

#include <vector>

#include "traffic/traffic.hpp"

namespace crossway::traffic {

/// Replaces every wait with those that the site's zones call for. Two vehicles that had an order in a zone keep it,
/// since they are moving by it. Gives the vehicles that can keep to neither order, and must leave the road.
std::vector<Ref> order_afresh(Traffic& traffic);

}  // namespace crossway::traffic

#pragma once

#include <vector>

#include "layout/roads/approach.hpp"

namespace crossway::layout::roads {

/// How far sideways a vehicle must move to get from one lane to the next.
double sidestep(const Site& site, TrackId from, TrackId to);

/// Adds to the connections of the ordinary lanes what bus and cycle lanes need, and then what any class still lacks.
void connect_special_lanes(const Plan& plan, const Approach& approach, std::vector<Connection>& connections);

}  // namespace crossway::layout::roads

#pragma once

// Taking the traffic of one site into an edited one. `to` is new but for its tick, and its lights are shown.

#include <span>

#include "site/counterparts.hpp"
#include "traffic/traffic.hpp"

namespace crossway::traffic {

/// First: the totals, the flows, and those who wait to enter.
void transplant_demand(const Traffic& from, Traffic& to, const Counterparts& same);

/// Has a vehicle of the earlier site wait to enter. If its flow is gone, it counts as never asked for.
void start_again(Traffic& to, const Counterparts& same, Request request);

/// Last: each vehicle keeps its place and speed if the road under it and within its stopping distance is the same, and
/// it still has a way to go. The others start again.
void transplant_vehicles(const Traffic& from, Traffic& to, const Counterparts& same, std::span<const Taken> taken);

}  // namespace crossway::traffic

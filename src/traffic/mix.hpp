#pragma once

// Changing the shares of the kinds of vehicle in a running world. A factor weighs the journeys of a flow against each
// other, and the flows against each other. It makes no new journey, so a vehicle goes only where its size was baked.

#include <span>

#include "traffic/traffic.hpp"

namespace crossway::traffic {

inline bool is_mixed(const Traffic& traffic) { return !traffic.mix.factors.empty(); }

inline double factor_of(std::span<const double> factors, Kind kind) {
  return std::to_underlying(kind) < factors.size() ? factors[std::to_underlying(kind)] : 1;
}

void set_mix(Traffic& traffic, Kind kind, double factor);

/// Works out again what follows from the factors.
void weigh_flows(Traffic& traffic);

/// The mean weight of the streams that are running now, by their rates. Dividing by it keeps their total.
double weight_of_streams(const Traffic& traffic);

/// The index of a request's journey.
std::int32_t draw_from_mix(const Traffic& traffic, const Request& request);

}  // namespace crossway::traffic

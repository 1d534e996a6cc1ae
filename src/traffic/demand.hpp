#pragma once

#include <string>

#include "core/random.hpp"
#include "traffic/traffic.hpp"

namespace crossway::traffic {

enum class Purpose : std::uint8_t { Interval, Journey, Driver, Departure };

inline Random random_for(const Traffic& traffic, const Request& request, Purpose purpose) {
  return Random(traffic.seed, request.flow.index, request.number, purpose);
}

/// A blank one for a vehicle that a command asked for.
inline const Flow& flow_of(const Traffic& traffic, const Request& request) {
  static const Flow kNone;
  return request.flow ? traffic.site->flows[request.flow] : kNone;
}

void set_flow_scale(Traffic& traffic, FlowId flow, double scale);

/// The type of a requested vehicle. Its route is put in `route`.
TypeId draw_journey(const Traffic& traffic, const Request& request, std::vector<LinkId>& route);

/// Likewise, without the route.
TypeId draw_type(const Traffic& traffic, const Request& request);

std::string name_of(const Site& site, FlowId flow, std::uint32_t number);

bool is_demand_over(const Traffic& traffic);

}  // namespace crossway::traffic

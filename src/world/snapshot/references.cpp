#include "world/snapshot/references.hpp"

#include <algorithm>
#include <utility>

#include "traffic/demand.hpp"
#include "world/snapshot/misfit.hpp"

namespace crossway::snapshot {
namespace {

using traffic::Traffic;
using traffic::Vehicle;

void require(bool holds, const char* otherwise) {
  if (!holds) throw Misfit(otherwise);
}

void check_request(const Traffic& traffic, const traffic::Request& request) {
  require(!request.flow || request.journey < std::ssize(traffic.site->flows[request.flow].journeys),
          "a flow has other types or routes");
}

void check_vehicle(const Traffic& traffic, const Vehicle& vehicle) {
  const Site& site = *traffic.site;
  require(vehicle.type && site.clearance.size_of[vehicle.type] && !vehicle.route.empty() &&
              !std::ranges::contains(vehicle.route, LinkId()),
          "a vehicle has no type or no route");
  require(vehicle.at < vehicle.legs.size(), "a vehicle has no place");
  check_request(traffic, vehicle.request);
  for (const traffic::Leg& leg : vehicle.legs) {
    require(leg.route_index < vehicle.route.size(), "a vehicle is beyond its route");
    if (!leg.track || !leg.lane) continue;
    const Track& lane = site.tracks[leg.track];
    require(lane.link == vehicle.route[leg.route_index] && leg.lane_index == lane.index, "a vehicle is off its route");
    const std::int64_t wanted = std::int64_t{leg.lane_index} + leg.changes;
    require(wanted >= 0 && wanted < std::ssize(site.links[lane.link].lanes),
            "a vehicle wants a lane that is not there");
  }
  for (const traffic::Halt& halt : vehicle.halts) {
    require(halt.stop < flow_of(traffic, vehicle.request).stops.size() && halt.route_index < vehicle.route.size(),
            "a flow has other stops");
  }
  require(!std::ranges::contains(vehicle.passes, CrossingId(), &traffic::Pass::crossing),
          "a vehicle has taken a crossing that is not there");
}

}  // namespace

void check_references(const WorldState& state) {
  const Traffic& traffic = state.traffic;
  require(traffic.flows_begun <= traffic.site->flows.size(), "other flows had begun by then");
  for (const traffic::Ref ref : traffic.roll_call()) check_vehicle(traffic, traffic[ref]);
  for (const auto& [link, requests] : traffic.waiting) {
    for (const traffic::Request& request : requests) check_request(traffic, request);
  }
  for (const traffic::Request& request : traffic.expected) check_request(traffic, request);
  for (const traffic::TrackState& track : traffic.tracks) {
    require(
        std::ranges::all_of(track.claims, [&](const traffic::Claim& claim) { return traffic.alive(claim.vehicle); }),
        "a track is claimed by an unknown vehicle");
  }
}

}  // namespace crossway::snapshot

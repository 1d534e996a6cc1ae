#include "world/snapshot/fit.hpp"

#include <algorithm>
#include <cmath>
#include <format>

#include "physics/bodies.hpp"
#include "traffic/closures.hpp"
#include "traffic/demand.hpp"
#include "traffic/driver.hpp"
#include "traffic/mix.hpp"
#include "world/snapshot/misfit.hpp"

namespace crossway::snapshot {
namespace {

using traffic::Traffic;
using traffic::Vehicle;

bool differ(double a, double b) { return std::abs(a - b) > 0.01; }

std::string origin_of(const Traffic& traffic, const traffic::Request& request) {
  return request.flow ? "flow '" + flow_of(traffic, request).name + "'" : "a vehicle from a feed";
}

void check_demand(const Traffic& traffic) {
  const Site& site = *traffic.site;
  const auto begun = std::ranges::count_if(traffic.flows_by_start, [&](FlowId flow) {
    return traffic.tick > 0 && site.flows[flow].periods.front().begin <= traffic.now() + 1e-9;
  });
  if (std::cmp_not_equal(begun, traffic.flows_begun)) throw Misfit("other flows had begun by then");
  for (const traffic::FlowProgress& progress : traffic.flows) {
    if (!progress.flow || progress.period >= site.flows[progress.flow].periods.size()) {
      throw Misfit("a flow has other periods");
    }
  }
  std::vector<LinkId> route;
  for (const auto& [link, requests] : traffic.waiting) {
    for (const traffic::Request& request : requests) {
      draw_journey(traffic, request, route);
      if (route.empty() || route.front() != link) throw Misfit(origin_of(traffic, request) + " starts on another road");
    }
  }
  for (const traffic::Request& request : traffic.expected) {
    draw_journey(traffic, request, route);
    if (route.empty()) throw Misfit(origin_of(traffic, request) + " has no way");
  }
}

/// Another version may add and draw shortcuts in its own way, but lanes are where the user put them.
void check_leg(const Traffic& traffic, const Vehicle& vehicle, const traffic::Leg& leg) {
  if (!leg.track && leg.lane) throw Misfit("a lane that a vehicle uses is gone");
  if (!leg.track) return;
  const Track& track = traffic.track(leg.track);
  if (leg.lane != track.is_lane() || (track.role != Track::Role::Shortcut && differ(leg.length, track.length()))) {
    throw Misfit(std::format("'{}' was {:.2f} m long, and is {:.2f} m", track.name, leg.length, track.length()));
  }
  if ((leg.light != kNoLight) != static_cast<bool>(track.signal)) {
    throw Misfit(std::format("'{}' has gained or lost a signal", track.name));
  }
  const bool keeps_figures = !is_rider(traffic.site->types[vehicle.type].kind);
  if (leg.lane && keeps_figures && differ(leg.wish, wish_on(traffic, vehicle, leg.track))) {
    throw Misfit(std::format("speeds on lane '{}' differ", track.name));
  }
}

void check_vehicle(const Traffic& traffic, const Vehicle& vehicle) {
  std::vector<LinkId> route;
  const bool is_as_drawn = draw_journey(traffic, vehicle.request, route) == vehicle.type && !route.empty() &&
                           (vehicle.earlier_metres > 0 || route.front() == vehicle.route.front()) &&
                           (vehicle.missed_turns > 0 || route.back() == vehicle.route.back());
  if (!is_as_drawn && vehicle.duty != traffic::Duty::Guide) {
    throw Misfit(origin_of(traffic, vehicle.request) + " has other types, routes or stops");
  }
  for (const traffic::Leg& leg : vehicle.legs) check_leg(traffic, vehicle, leg);
}

void check_slot(const Traffic& traffic, const traffic::Slot& slot) {
  if (!traffic.alive(slot.vehicle)) return;
  const VehicleType& type = traffic.site->types[traffic[slot.vehicle].type];
  if (!is_rider(type.kind) && differ(slot.nose + slot.tail, type.length)) {
    throw Misfit("type '" + type.name + "' has another length");
  }
}

void rebuild_vehicle(Traffic& traffic, Vehicle& vehicle) {
  // One without a track is on a movement that is gone, and is about to be reseated.
  const bool placed = vehicle.at < vehicle.legs.size() && vehicle.track == vehicle.leg().track &&
                      (!vehicle.track || std::ranges::contains(traffic.tracks[vehicle.track].slots, vehicle.self,
                                                               &traffic::Slot::vehicle));
  if (!placed || !vehicle.type) throw Misfit("a vehicle has no type or no place");
  vehicle.size = traffic.site->clearance.size_of[vehicle.type];
}

}  // namespace

void check_fit(const WorldState& state) {
  const Traffic& traffic = state.traffic;
  check_demand(traffic);
  for (const traffic::Ref ref : traffic.roll_call()) check_vehicle(traffic, traffic[ref]);
  for (const traffic::TrackState& track : traffic.tracks) {
    for (const traffic::Slot& slot : track.slots) check_slot(traffic, slot);
  }
}

void rebuild(WorldState& state) {
  Traffic& traffic = state.traffic;
  for (const TrackId track : traffic.tracks.ids()) {
    for (const traffic::Slot& slot : traffic.tracks[track].slots) {
      if (!traffic.alive(slot.vehicle)) throw Misfit("a track holds an unknown vehicle");
    }
    traffic.note_occupancy(track);
    traffic.note_claims(track);
  }
  for (const traffic::Ref ref : traffic.roll_call()) rebuild_vehicle(traffic, traffic[ref]);
  weigh_flows(traffic);
  std::erase(traffic.closed, TrackId());
  std::ranges::sort(traffic.closed);
  bar_closed_tracks(traffic);
  for (const physics::CarRun& car : state.physics.bodies().cars) {
    if (car.guest.number != 0 && !state.physics.knows(car.guest))
      throw Misfit("there is no car model '" + car.guest.model + "'");
  }
  for (const SignalId id : state.site->signals.ids()) {
    if (!state.signals.controllers()[id].fits(state.site->signals[id])) throw Misfit("a signal is in an unknown stage");
  }
  if (!state.signals.retime_all()) throw Misfit("a signal has a green that its plan does not allow");
}

}  // namespace crossway::snapshot

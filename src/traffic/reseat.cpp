#include "traffic/reseat.hpp"

#include <algorithm>
#include <cmath>

#include "traffic/crossings.hpp"
#include "traffic/demand.hpp"
#include "traffic/gates.hpp"
#include "traffic/kinematics.hpp"
#include "traffic/legs.hpp"
#include "traffic/planning.hpp"
#include "traffic/reseat_order.hpp"

namespace crossway::traffic {
namespace {

constexpr double kSameLength = 0.01;
/// A gate that a vehicle was to stop at may now lie this much earlier.
constexpr double kGateShift = 2;

/// Unlike `take_off`, this does not rely on the vehicle's legs.
void send_back(Traffic& traffic, Vehicle& vehicle) {
  const Ref self = vehicle.self;
  for (const TrackId id : traffic.tracks.ids()) {
    TrackState& track = traffic.tracks[id];
    if (track.is_idle()) continue;
    traffic.erase(id, self);
    std::erase_if(track.claims, [&](const Claim& claim) { return claim.vehicle == self; });
    traffic.note_claims(id);
    if (track.last_out.vehicle == self) track.last_out = {};
  }
  draw_journey(traffic, vehicle.request, vehicle.route);
  std::deque<Request>& queue = traffic.waiting[vehicle.route.front()];
  queue.insert(std::ranges::upper_bound(queue, vehicle.request.time, {}, &Request::time), vehicle.request);
  --traffic.totals.running;
  ++traffic.totals.waiting_to_enter;
  if (vehicle.missed_turns > 0) --traffic.totals.off_route;
  traffic.destroy(vehicle);
}

double stopping_mile(const Traffic& traffic, const Vehicle& vehicle) {
  return traffic.mile(vehicle) + stopping_distance(traffic.slot(vehicle).speed);
}

/// Drops the legs from the first that the site no longer has. False if the vehicle cannot stop before that one.
bool drop_lost_legs(Traffic& traffic, Vehicle& vehicle) {
  const auto lost = std::ranges::find_if(vehicle.legs, [&](const Leg& leg) {
    return !leg.track || !traffic.passage(vehicle, leg.track).open ||
           std::abs(traffic.tracks[leg.track].length - leg.length) > kSameLength;
  });
  if (lost == vehicle.legs.end()) return true;
  if (lost <= vehicle.legs.begin() + vehicle.at || lost->lane) return false;
  const double gate = line_of(*lost, traffic.size(vehicle)) - kStopLineGap;
  if (stopping_mile(traffic, vehicle) > gate + kSameLength) return false;
  for (Leg& leg : std::span(lost, vehicle.legs.end())) {
    if (leg.track) unclaim(traffic, vehicle, leg);
  }
  vehicle.legs.erase(lost, vehicle.legs.end());
  vehicle.horizon = std::min(vehicle.horizon, gate);
  vehicle.planned = false;
  vehicle.plan_end = vehicle.finish = kForever;
  return true;
}

void renew_legs(const Traffic& traffic, Vehicle& vehicle) {
  for (Leg& leg : vehicle.legs) {
    const Leg old = std::exchange(leg, make_leg(traffic, vehicle, leg.track, leg.start, leg.route_index));
    leg.gate = old.gate;
    leg.has_choice = old.has_choice;
    leg.claimed = old.claimed;
    leg.changes = old.changes;
  }
  std::erase_if(vehicle.wake, [](const Stride& stride) { return !stride.track; });
}

void renew_slot(const Traffic& traffic, const Vehicle& vehicle, Slot& slot) {
  const Slot fresh = make_slot(traffic, vehicle, slot.position);
  slot.nose = fresh.nose;
  slot.tail = fresh.tail;
  slot.min_gap = fresh.min_gap;
  slot.headway = fresh.headway;
  slot.acceleration = fresh.acceleration;
  slot.braking = fresh.braking;
  slot.red_light = kNoLight;
}

/// A signal that now has other stages may show red at a line that was granted.
void stop_at_red(const Traffic& traffic, Vehicle& vehicle) {
  const double stop = stopping_mile(traffic, vehicle);
  for (const Leg& leg : vehicle.legs) {
    const double line = line_of(leg, traffic.size(vehicle));
    if (leg.lane || line < stop || line >= vehicle.horizon || !is_red(traffic.signals->aspect(leg.light))) continue;
    vehicle.horizon = std::max(stop, line - kStopLineGap);
  }
}

/// The vehicle keeps the road that it was granted, and so holds whatever zones now lie on it.
void renew_grants(Traffic& traffic, Vehicle& vehicle) {
  const double mile = traffic.mile(vehicle);
  stop_at_red(traffic, vehicle);
  const bool has_moved = next_gate(traffic, vehicle, vehicle.horizon) != vehicle.horizon;
  const double earliest = std::max(stopping_mile(traffic, vehicle) - 1e-6, vehicle.horizon - kGateShift);
  set_horizon(traffic, vehicle, has_moved ? std::min(earliest, vehicle.horizon) : vehicle.horizon);
  for (Leg& leg : vehicle.legs) {
    const auto is_held = [&](const Zone& zone) {
      return leg.start + zone.start < vehicle.horizon && leg.start + zone.end >= mile;
    };
    if (std::ranges::any_of(traffic.passage(vehicle, leg.track).zones, is_held)) claim(traffic, vehicle, leg);
  }
}

void renew(Traffic& traffic, Vehicle& vehicle) {
  renew_legs(traffic, vehicle);
  renew_slot(traffic, vehicle, traffic.slot(vehicle));
  if (vehicle.change.from) renew_slot(traffic, vehicle, traffic.slot_on(vehicle.change.from, vehicle.self));
}

void order_and_take_crossings(Traffic& traffic) {
  for (const Ref ref : order_afresh(traffic)) send_back(traffic, traffic[ref]);
  traffic.passing.clear();
  for (const Ref ref : traffic.roll_call()) {
    Vehicle& vehicle = traffic[ref];
    if (!vehicle.passes.empty()) traffic.passing.push_back(ref);
    refresh(traffic, vehicle, traffic.slot(vehicle));
    if (!take_crossings_underfoot(traffic, vehicle)) send_back(traffic, vehicle);
  }
}

}  // namespace

std::size_t reseat(Traffic& traffic) {
  const std::uint64_t running = traffic.totals.running;
  for (const Ref ref : traffic.roll_call()) {
    if (drop_lost_legs(traffic, traffic[ref])) {
      renew(traffic, traffic[ref]);
    } else {
      send_back(traffic, traffic[ref]);
    }
  }
  for (const Ref ref : traffic.roll_call()) {
    renew_grants(traffic, traffic[ref]);
    traffic[ref].passes.clear();
  }
  order_and_take_crossings(traffic);
  return running - traffic.totals.running;
}

void reseat_after_edit(Traffic& traffic) {
  for (const Ref ref : traffic.roll_call()) renew(traffic, traffic[ref]);
  for (const Ref ref : traffic.roll_call()) {
    Vehicle& vehicle = traffic[ref];
    renew_grants(traffic, vehicle);
    replan(traffic, vehicle);
    // The last chance to change lane may now come sooner.
    if (stopping_mile(traffic, vehicle) > vehicle.horizon + kSameLength) send_back(traffic, vehicle);
  }
  order_and_take_crossings(traffic);
}

}  // namespace crossway::traffic

#include "traffic/legs.hpp"
#include "traffic/phases.hpp"
#include "traffic/planning.hpp"
#include "traffic/sight.hpp"
#include "traffic/timekeeping.hpp"

namespace crossway::traffic {
namespace {

constexpr double kAtTheStop = 1.5;
// A bus opens its doors behind another that is at its stop, if it is this near.
constexpr double kSecondBerth = 18;

void finish_trip(Traffic& traffic, Vehicle& vehicle, Errands& errands) {
  if (vehicle.duty == Duty::Guide) {
    take_off(traffic, vehicle);
    return;
  }
  // On a very short last lane, a trip ends with the front axle still in the junction.
  for (std::size_t i = vehicle.at; i + 1 < vehicle.legs.size(); ++i) {
    keep_time(traffic, vehicle, vehicle.legs[i], traffic.slot(vehicle), errands);
  }
  Totals& totals = traffic.totals;
  --totals.running;
  ++totals.arrived;
  totals.trip_seconds += traffic.now() - vehicle.entered_at;
  totals.depart_delay_seconds += vehicle.entered_at - vehicle.request.time;
  totals.route_metres += vehicle.earlier_metres + vehicle.finish;
  take_off(traffic, vehicle);
}

bool is_at_stop(const Traffic& traffic, const Vehicle& vehicle, const Slot& slot) {
  const double short_by = vehicle.halt_at - traffic.mile(vehicle);
  if (slot.speed > 0 || short_by > kSecondBerth) return false;
  const Seen leader = leader_of(traffic, vehicle, slot, vehicle.halt_at);
  return short_by < kAtTheStop || (leader && traffic[leader.slot->vehicle].dwelling);
}

void serve_stop(Traffic& traffic, Vehicle& vehicle, Slot& slot) {
  const Stop& stop = traffic.site->flows[vehicle.request.flow].stops[vehicle.halts.front().stop];
  if (!vehicle.dwelling && is_at_stop(traffic, vehicle, slot)) {
    vehicle.dwelling = true;
    vehicle.resume_at = std::max(traffic.now() + stop.duration, stop.until);
    // Neither the time nor the stop is the junction's doing.
    vehicle.due_at += vehicle.resume_at - traffic.now();
    if (slot.stops > 0) --slot.stops;
  }
  const Track& lane = traffic.track(vehicle.leg().track);
  slot.halting = vehicle.dwelling || (lane.is_lane() && traffic.site->links[lane.link].lanes.size() > 1 &&
                                      vehicle.halt_at <= vehicle.leg().end());
  if (!vehicle.dwelling || traffic.now() < vehicle.resume_at) return;
  vehicle.dwelling = false;
  vehicle.halts.erase(vehicle.halts.begin());
  slot.halting = false;
  slot.still = 0;
  replan(traffic, vehicle);
}

void do_chores_of(Traffic& traffic, Vehicle& vehicle, Errands& errands) {
  Slot& slot = traffic.slot(vehicle);
  const double mile = vehicle.leg().start + slot.position;
  while (vehicle.at > 0 && mile > release_mile(vehicle, slot)) {
    release_oldest_leg(traffic, vehicle);
    note_legs(traffic, vehicle, slot);
  }
  if (vehicle.halt_at < kForever) serve_stop(traffic, vehicle, slot);
  if (mile >= vehicle.finish && vehicle.halt_at == kForever) errands.finished.push_back(vehicle.self);
}

}  // namespace

void do_chores(Traffic& traffic, District district) {
  for (Errands& errands : traffic.errands_of(district)) {
    traffic.visit_vehicles<Traffic::Reading::Plan>(errands.chores, std::identity(),
                                                   [&](Ref ref) { do_chores_of(traffic, traffic[ref], errands); });
    errands.chores.clear();
  }
}

void finish_trips(Traffic& traffic) {
  const auto gather = [](auto& from, auto& into) {
    into.append_range(from);
    from.clear();
  };
  for (Errands& errands : traffic.errands) {
    for (const Ref ref : errands.finished) finish_trip(traffic, traffic[ref], errands);
    errands.finished.clear();
    gather(errands.crossed, traffic.events.crossed);
    gather(errands.passed, traffic.events.passed);
    gather(errands.passers, traffic.passers);
  }
}

}  // namespace crossway::traffic

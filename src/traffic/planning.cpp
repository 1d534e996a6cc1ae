#include "traffic/planning.hpp"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <ranges>

#include "site/routing.hpp"
#include "traffic/closures.hpp"
#include "traffic/demand.hpp"
#include "traffic/driver.hpp"
#include "traffic/gates.hpp"
#include "traffic/kinematics.hpp"
#include "traffic/lane_costs.hpp"
#include "traffic/legs.hpp"

namespace crossway::traffic {
namespace {

// A vehicle may be unable to make some turn from any side, and must not circle for ever.
constexpr std::uint32_t kMostMissedTurns = 4;
// Beyond this, a driver waits for a gap instead of making do with the lane that they are in.
constexpr double kWorthWaiting = 100;

/// Several districts may do this at once.
void count_off_route(Traffic& traffic) { ++std::atomic_ref(traffic.totals.off_route); }

const Flow& flow_of(const Traffic& traffic, const Vehicle& vehicle) { return flow_of(traffic, vehicle.request); }

double line_gate(const Traffic& traffic, const Vehicle& vehicle, const Leg& lane) {
  return lane.end() - traffic.size(vehicle).nose() - kStopLineGap;
}

/// At the line, unless others sweep over the place: then before that, if the driver is not yet beyond `position`.
double closure_gate(const Traffic& traffic, const Vehicle& vehicle, const Leg& lane, double position) {
  double gate = line_gate(traffic, vehicle, lane);
  for (const Span span : traffic.passage(vehicle, lane.track).keep_clear | std::views::reverse) {
    const bool is_within = lane.start + span.from < gate && gate <= lane.start + span.to + kStopLineGap;
    if (is_within && span.from >= position) gate = lane.start + span.from;
  }
  return gate;
}

void find_halt(const Traffic& traffic, Vehicle& vehicle) {
  vehicle.halt_at = kForever;
  if (vehicle.halts.empty()) return;
  const Halt& halt = vehicle.halts.front();
  for (const Leg& leg : vehicle.legs) {
    if (!leg.lane || leg.route_index < halt.route_index) continue;
    const double place = leg.route_index == halt.route_index ? flow_of(traffic, vehicle).stops[halt.stop].position : 0;
    vehicle.halt_at = std::min(
        {leg.start + place - traffic.size(vehicle).nose(), line_gate(traffic, vehicle, leg), vehicle.plan_end});
    return;
  }
}

bool is_full(const Traffic& traffic, TrackId lane) {
  const std::vector<Slot>& slots = traffic.tracks[lane].slots;
  return !slots.empty() && slots.back().speed == 0 && slots.back().position < 2 * traffic.longest_shadow;
}

/// Rewrites the route beyond a lane so that it leaves by one of that lane's own exits.
bool reroute_from(Traffic& traffic, Vehicle& vehicle, const Leg& leg, LinkId avoid) {
  const auto ahead = [&](const Halt& halt) { return halt.route_index > leg.route_index; };
  const auto halt = std::ranges::find_if(vehicle.halts, ahead);
  const std::size_t rejoin = halt == vehicle.halts.end() ? vehicle.route.size() - 1 : halt->route_index;
  const auto usable = [&](TrackId movement) { return is_way_open(traffic, vehicle, movement, leg.track); };
  std::vector<LinkId> best;
  double shortest = kForever;
  for (const TrackId exit : traffic.track(leg.track).exits) {
    const LinkId next = traffic.track(traffic.track(exit).to).link;
    if (next == avoid || !usable(exit) || (avoid && is_full(traffic, traffic.track(exit).to))) continue;
    std::vector<LinkId> way;
    if (vehicle.missed_turns < kMostMissedTurns)
      way = quickest_route(*traffic.site, next, vehicle.route[rejoin], usable);
    // With no way back, the trip ends on the wrong road.
    double metres = way.empty() ? 1e9 : 0;
    for (const LinkId link : way) metres += traffic.track(traffic.site->links[link].lanes.front()).length();
    if (metres >= shortest) continue;
    shortest = metres;
    best = way.empty() ? std::vector{next} : way;
    if (!way.empty()) best.insert(best.end(), vehicle.route.begin() + rejoin + 1, vehicle.route.end());
  }
  if (best.empty()) return false;
  vehicle.route.resize(leg.route_index + 1);
  vehicle.route.insert(vehicle.route.end(), best.begin(), best.end());
  place_halts(traffic, vehicle, leg.route_index);
  if (vehicle.missed_turns++ == 0) count_off_route(traffic);
  return true;
}

void plan_finish(const Traffic& traffic, Vehicle& vehicle, const Leg& leg) {
  const double place = std::min(leg.length, flow_of(traffic, vehicle).departure.arrival_position.value_or(kForever));
  vehicle.finish = std::max(0.0, leg.start + place - traffic.size(vehicle).nose());
  vehicle.planned = true;
}

void take_exit(const Traffic& traffic, Vehicle& vehicle, const LaneCosts::Way& way) {
  vehicle.legs.back().has_choice = way.has_choice;
  const Leg movement =
      make_leg(traffic, vehicle, way.movement, vehicle.legs.back().end(), vehicle.legs.back().route_index);
  vehicle.legs.push_back(movement);
  vehicle.legs.push_back(make_leg(traffic, vehicle, way.to, movement.end(), movement.route_index + 1));
}

/// Routes round closures, and says whether one lies just beyond the last leg all the same.
bool meets_closure(Traffic& traffic, Vehicle& vehicle) {
  const Leg& leg = vehicle.legs.back();
  const bool was_on_route = vehicle.missed_turns == 0;
  find_detours(traffic, vehicle, leg.route_index, leg.track);
  if (was_on_route && vehicle.missed_turns > 0) count_off_route(traffic);
  return is_cut_off(traffic, vehicle, leg.route_index, leg.track);
}

/// Decides how the last leg, a lane, is left.
void plan_last_lane(Traffic& traffic, Vehicle& vehicle, double position) {
  Leg& leg = vehicle.legs.back();
  const bool cut_off = !traffic.closed.empty() && meets_closure(traffic, vehicle);
  const LaneCosts costs(traffic, vehicle, leg.route_index);
  const LaneAdvice advice = costs.advise(leg.lane_index, position);
  leg.changes = advice.target - leg.lane_index;

  LaneAdvice binding = advice;
  if (leg.changes == 0 && advice.until < kForever) binding = costs.best_end(leg.lane_index, advice.until);
  const int changes = std::abs(binding.target - leg.lane_index);
  if (changes != 0 && (binding.until < kForever || costs.from_end_of(leg.lane_index) > binding.cost + kWorthWaiting)) {
    vehicle.plan_end =
        leg.start + change_spans_on(traffic, vehicle, leg.route_index, leg.track).last_chance(changes, binding.until);
    vehicle.planned = true;
    vehicle.at_closure = cut_off;
  } else if (leg.route_index + 1 == vehicle.route.size()) {
    plan_finish(traffic, vehicle, leg);
  } else if (const LaneCosts::Way way = costs.best_way(leg.lane_index); way.movement) {
    take_exit(traffic, vehicle, way);
  } else if (cut_off || !reroute_from(traffic, vehicle, leg, {})) {
    vehicle.planned = true;
    vehicle.at_closure = cut_off || std::ranges::any_of(traffic.track(leg.track).exits,
                                                        [&](TrackId exit) { return is_closed(traffic, exit); });
    const double gate =
        vehicle.at_closure ? closure_gate(traffic, vehicle, leg, position) : line_gate(traffic, vehicle, leg);
    vehicle.plan_end = std::max(leg.start + position, gate);
  }
}

/// The first position on its lane at which a vehicle could wait for a gap, or begin another change.
double free_from(const Traffic& traffic, const Vehicle& vehicle) {
  const Slot& slot = traffic.slot(vehicle);
  const double stop = slot.position + stopping_distance(slot.speed);
  return vehicle.change.from ? std::max(stop, vehicle.change.end - vehicle.leg().start - 1e-3) : stop;
}

/// The index of the first lane that nothing is granted beyond.
std::size_t first_open_lane(const Traffic& traffic, const Vehicle& vehicle) {
  const double nose = traffic.size(vehicle).nose();
  const auto is_open = [&](const Leg& leg) { return leg.lane && leg.end() - nose >= vehicle.horizon; };
  return static_cast<std::size_t>(std::find_if(vehicle.legs.begin() + vehicle.at, vehicle.legs.end() - 1, is_open) -
                                  vehicle.legs.begin());
}

/// Plans on from the last leg, after legs were dropped.
void plan_on(Traffic& traffic, Vehicle& vehicle) {
  extend_plan(traffic, vehicle, std::max(vehicle.leg().end() + kPlanAhead, vehicle.legs.back().start + 1));
  find_halt(traffic, vehicle);
  set_horizon(traffic, vehicle, std::min(vehicle.horizon, vehicle.plan_end));
  refresh(traffic, vehicle, traffic.slot(vehicle));
}

void drop_ungranted_legs(Traffic& traffic, Vehicle& vehicle) {
  const std::size_t last = first_open_lane(traffic, vehicle);
  for (std::size_t i = last + 1; i < vehicle.legs.size(); ++i) unclaim(traffic, vehicle, vehicle.legs[i]);
  vehicle.legs.resize(last + 1);
  vehicle.planned = false;
  vehicle.at_closure = false;
  vehicle.plan_end = kForever;
  vehicle.finish = kForever;
}

}  // namespace

Leg make_leg(const Traffic& traffic, const Vehicle& vehicle, TrackId id, double start, std::size_t route_index) {
  const Facts& facts = traffic.facts(vehicle, id);
  const auto wish = static_cast<float>(wish_on(traffic, vehicle, id));
  return {.track = id,
          .route_index = static_cast<std::uint32_t>(route_index),
          .start = start,
          .length = facts.length,
          .wish = wish,
          .slowest_wish = rides_in_files(*traffic.site, vehicle.size)
                              ? static_cast<float>(slowest_wish_on(traffic, vehicle, id))
                              : std::min(wish, facts.slowest_bend),
          .slack = facts.slack,
          .settled_at = facts.settled_at,
          .saturation_headway = facts.saturation_headway,
          .light = facts.light,
          .lane_index = facts.lane_index,
          .lane = facts.lane,
          .gives_way = facts.gives_way,
          .has_bends = facts.has_bends,
          .has_zones = facts.zones != 0,
          .has_keep_clear = facts.has_keep_clear,
          .has_crossings = facts.has_crossings};
}

void extend_plan(Traffic& traffic, Vehicle& vehicle, double until) {
  if (vehicle.planned || vehicle.legs.back().start >= until) return;
  while (!vehicle.planned && vehicle.legs.back().start < until) {
    plan_last_lane(traffic, vehicle, vehicle.at + 1 == vehicle.legs.size() ? free_from(traffic, vehicle) : 0);
  }
  find_halt(traffic, vehicle);
}

void replan(Traffic& traffic, Vehicle& vehicle) {
  drop_ungranted_legs(traffic, vehicle);
  plan_on(traffic, vehicle);
}

void replan_under_way(Traffic& traffic, Vehicle& vehicle) {
  drop_ungranted_legs(traffic, vehicle);
  const double free = vehicle.origin + free_from(traffic, vehicle);
  plan_last_lane(traffic, vehicle, std::max(0.0, free - vehicle.legs.back().start));
  plan_on(traffic, vehicle);
}

void reconsider_exit(Traffic& traffic, Vehicle& vehicle) {
  const std::size_t index = first_open_lane(traffic, vehicle);
  if (vehicle.partial || index + 2 >= vehicle.legs.size()) return;
  const Leg& lane = vehicle.legs[index];
  if (!lane.has_choice) return;
  const LaneCosts::Way way = LaneCosts(traffic, vehicle, lane.route_index).best_way(lane.lane_index);
  if (!way.movement || way.movement == vehicle.legs[index + 1].track) return;
  drop_ungranted_legs(traffic, vehicle);
  take_exit(traffic, vehicle, way);
  plan_on(traffic, vehicle);
}

bool divert(Traffic& traffic, Vehicle& vehicle, LinkId avoid) {
  drop_ungranted_legs(traffic, vehicle);
  const Leg& leg = vehicle.legs.back();
  std::erase_if(vehicle.halts, [&](const Halt& halt) { return halt.route_index <= leg.route_index; });
  const bool diverted = leg.route_index + 1 == vehicle.route.size() || reroute_from(traffic, vehicle, leg, avoid);
  // Planned as from the stop line, it takes an exit of this lane whatever another lane would offer.
  if (diverted) {
    plan_last_lane(traffic, vehicle, leg.length);
    vehicle.hold = Hold::None;
    vehicle.blocker = {};
  }
  plan_on(traffic, vehicle);
  return diverted;
}

void place_halts(const Traffic& traffic, Vehicle& vehicle, std::size_t route_index) {
  const std::vector<Stop>& stops = flow_of(traffic, vehicle).stops;
  auto from = vehicle.route.begin() + route_index;
  const Stop* previous = nullptr;
  std::erase_if(vehicle.halts, [&](Halt& halt) {
    const Stop& stop = stops[halt.stop];
    const LinkId link = traffic.track(stop.lane).link;
    const bool next_lap = previous != nullptr && *from == link && stop.position < previous->position;
    const auto found = std::find(next_lap ? from + 1 : from, vehicle.route.end(), link);
    if (found == vehicle.route.end()) return true;
    halt.route_index = static_cast<std::uint32_t>(found - vehicle.route.begin());
    from = found;
    previous = &stop;
    return false;
  });
}

}  // namespace crossway::traffic

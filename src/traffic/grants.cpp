#include <algorithm>

#include "traffic/attention.hpp"
#include "traffic/closures.hpp"
#include "traffic/intruders.hpp"
#include "traffic/legs.hpp"
#include "traffic/phases.hpp"
#include "traffic/planning.hpp"
#include "traffic/rules.hpp"

namespace crossway::traffic {
namespace {

constexpr double kWorthAdvancing = 1;
constexpr double kAtGate = 0.5;
constexpr double kIdleGlance = 1.5;
constexpr int kMostHearings = 24;
// How long a driver waits before a junction for the whole way through the next one, before waiting in between.
constexpr double kPatienceForGap = 15;
constexpr double kPatienceForGreen = 130;

/// Of the last check on this thread.
thread_local std::vector<Wait> proposed_waits;

Refusal check(Traffic& traffic, const Asker& asker, bool partial) {
  Refusal refusal = check_controls(traffic, asker);
  if (!refusal && !traffic.cautions.empty()) refusal = check_intruders(traffic, asker, partial);
  if (!refusal) refusal = check_leader(traffic, asker);
  if (refusal.reason == Hold::Leader && partial && refusal.at > asker.stretch.from + kWorthAdvancing) refusal = {};
  if (!refusal && !partial) refusal = check_room(traffic, asker);
  if (!refusal) refusal = check_crossings(traffic, asker);
  if (!refusal) refusal = check_zones(traffic, asker, partial, proposed_waits);
  if (!refusal) refusal = check_gaps(traffic, asker);
  if (!refusal && !traffic.intruders.empty()) refusal = check_gaps_in_intruders(traffic, asker);
  return refusal;
}

bool are_ever_green_together(const Site& site, const Track& a, const Track& b) {
  return a.signal == b.signal && std::ranges::any_of(site.signals[a.signal].stages, [&](const Stage& stage) {
           return !says_stop(stage.aspects[a.signal_group]) && !says_stop(stage.aspects[b.signal_group]);
         });
}

/// Whether to go as far as a later stop line of the stretch, although standing there is in others' way.
bool waits_in_between(const Traffic& traffic, const Asker& asker, const Refusal& refusal) {
  const Vehicle& vehicle = *asker.vehicle;
  const SizeClass& size = traffic.size(vehicle);
  const auto first = std::ranges::find_if(vehicle.legs, [&](const Leg& leg) { return asker.crosses_line(leg, size); });
  if (vehicle.partial) return true;
  if (first == vehicle.legs.end() || &traffic.track(first->track) == refusal.movement) return false;
  if (refusal.reason == Hold::StopSign) return true;
  const Track& near = traffic.track(first->track);
  if (refusal.reason == Hold::GiveWay) return asker.slot->still > (near.signal ? kPatienceForGreen : kPatienceForGap);
  return (near.signal && !are_ever_green_together(*traffic.site, near, *refusal.movement)) ||
         asker.slot->still > kPatienceForGreen;
}

/// The waiting point of the stretch's first junction, unless getting there blocks an earlier one.
double waiting_point_of(const Traffic& traffic, const Asker& asker) {
  const Vehicle& vehicle = *asker.vehicle;
  for (const Leg& leg : vehicle.legs) {
    if (!asker.crosses_line(leg, traffic.size(vehicle))) continue;
    const Passage& passage = traffic.passage(vehicle, leg.track);
    if (passage.waiting_point > 0) return leg.start + passage.waiting_point;
    if (!passage.keep_clear.empty()) break;
  }
  return -kForever;
}

void give(Traffic& traffic, const Asker& asker, double intended_end) {
  Vehicle& vehicle = *asker.vehicle;
  Slot& slot = traffic.slot(vehicle);
  const SizeClass& size = traffic.size(vehicle);
  for (Leg& leg : vehicle.legs) {
    if (leg.lane && !leg.has_zones) continue;
    const double first =
        leg.lane ? leg.start + traffic.facts(vehicle, leg.track).first_zone : line_of(leg, size) - kStopLineGap;
    if (first < intended_end) claim(traffic, vehicle, leg);
    if (asker.crosses_line(leg, size)) leg.gate = asker.stretch.from;
  }
  vehicle.waits.append_range(proposed_waits);
  // The light changed a step ago, and the start is rounded to the nearest step.
  if (vehicle.hold == Hold::Signal && slot.speed == 0)
    vehicle.resume_at = traffic.now() + reaction_time(traffic, slot) - (1.5 * traffic.step);
  vehicle.hold = Hold::None;
  vehicle.blocker = {};
  vehicle.pushy = false;
  vehicle.granted_at = traffic.now();
  set_horizon(traffic, vehicle, asker.stretch.end);
  slot.wake();
}

/// Grants the stretch up to where `refusal` would stop the vehicle, if it may wait there.
bool try_part(Traffic& traffic, const Asker& whole, const Refusal& refusal) {
  if (refusal.at == -kForever) return false;
  Vehicle& vehicle = *whole.vehicle;
  const double waiting_point = waiting_point_of(traffic, whole);
  const bool to_turn = refusal.at == waiting_point || refusal.reason == Hold::Leader;
  const double limit = refusal.reason == Hold::Leader && !vehicle.pushy ? waiting_point : refusal.at;
  if (limit < whole.stretch.from + (to_turn ? kWorthAdvancing : 1e-3)) return false;
  Asker part = whole;
  part.stretch = stretch_from(traffic, vehicle, whole.stretch.from, limit);
  const bool in_the_way = blocks_others_at(traffic, vehicle, limit);
  if (to_turn ? static_cast<bool>(check_room(traffic, whole))
              : in_the_way && !waits_in_between(traffic, whole, refusal))
    return false;
  if (check(traffic, part, to_turn || in_the_way)) return false;
  give(traffic, part, to_turn || in_the_way ? whole.stretch.end : part.stretch.end);
  return true;
}

/// Starts to fetch what `check_zones` will want, so that the checks before it hide the wait.
void expect_rivals(const Traffic& traffic, const Vehicle& vehicle) {
  if (vehicle.at + 1 >= vehicle.legs.size()) return;
  const TrackId next = vehicle.legs[vehicle.at + 1].track;
  const Zone* zone = traffic.passage(vehicle, next).zones.data();
  for (const TrackId rival : traffic.atlas.rivals(traffic.facts(vehicle, next))) {
    if (traffic.claims_on(rival) != 0) {
      __builtin_prefetch(zone);
      __builtin_prefetch(&traffic.tracks[rival].claims);
      __builtin_prefetch(&traffic.tracks[rival]);
    }
    ++zone;
  }
}

/// Grants a vehicle every gate that it asks for and may have, and says whether there was any. Gates may lie close
/// together, and a driver who is cleared through all of them should not brake for the second.
bool hear(Traffic& traffic, Vehicle& vehicle, int& hearings, Errands& errands) {
  const Slot& slot = traffic.slot(vehicle);
  bool granted = false;
  while (--hearings >= 0 && rank_of_ask(traffic, vehicle, slot, vehicle.leg().start + slot.position)) {
    if (!traffic.closed.empty() && turn_from_closure(traffic, vehicle)) continue;
    vehicle.hurried = false;
    if (vehicle.hold == Hold::None || traffic.every(1, vehicle.self.serial)) reconsider_exit(traffic, vehicle);
    if (try_grant(traffic, vehicle, vehicle.horizon, false)) {
      if (!traffic.crossing_uses.empty()) errands.crossers.push_back(vehicle.self);
      granted = true;
      continue;
    }
    // The one in the way may only have been too far from its own gate to ask.
    const Ref blocker = vehicle.blocker;
    if (!traffic.is_about(blocker, vehicle.track, 0) || !traffic[blocker].hurried ||
        !hear(traffic, traffic[blocker], hearings, errands))
      break;
    vehicle.hurried = !granted;
  }
  vehicle.hurried = false;
  if (granted && slot.files == 0) summarise(traffic, vehicle, traffic.slot(vehicle));
  return granted;
}

}  // namespace

bool try_grant(Traffic& traffic, Vehicle& vehicle, double from, bool whole) {
  const Slot& slot = traffic.slot(vehicle);
  expect_rivals(traffic, vehicle);
  const Asker asker{.vehicle = &vehicle,
                    .slot = &slot,
                    .mile = vehicle.leg().start + slot.position,
                    .stretch = stretch_from(traffic, vehicle, from)};
  const Refusal refusal = check(traffic, asker, false);
  if (!refusal) {
    give(traffic, asker, asker.stretch.end);
    return true;
  }
  if (!whole && try_part(traffic, asker, refusal)) return true;
  if (refusal.reason == Hold::Signal && vehicle.hold != Hold::Signal) traffic.slot(vehicle).wake();
  // A driver who stands behind someone who stands too need not look at every step.
  const bool idle = slot.still > kStalled && refusal.by && traffic.slot(traffic[refusal.by]).still > kStalled &&
                    refusal.reason != Hold::NoRoom;
  vehicle.ask_at = traffic.now() + (idle ? kIdleGlance : refusal.for_seconds);
  if (slot.speed == 0 && vehicle.horizon - asker.mile < kAtGate)
    traffic.slot(vehicle).doze = static_cast<float>(vehicle.ask_at - traffic.now() - 1e-3);
  vehicle.hold = refusal.reason;
  if (refusal.by || slot.still < kLongWait) vehicle.blocker = refusal.by;
  return false;
}

void grant_gates(Traffic& traffic, District district) {
  const std::span<Errands> blocks = traffic.errands_of(district);
  if (blocks.empty()) return;
  std::vector<Errands::Ask>& asks = blocks.front().asks;
  for (Errands& errands : blocks.subspan(1)) {
    asks.append_range(errands.asks);
    errands.asks.clear();
  }
  // Junction by junction: those with right of way first, then those who have waited longest.
  std::ranges::sort(asks, {}, [](const Errands::Ask& ask) {
    return std::tuple(ask.junction, ask.rank, -ask.still, ask.track, -ask.position);
  });
  traffic.visit_vehicles<Traffic::Reading::Grant>(asks, &Errands::Ask::vehicle, [&](const Errands::Ask& ask) {
    int hearings = kMostHearings;
    if (traffic.alive(ask.vehicle)) hear(traffic, traffic[ask.vehicle], hearings, blocks.front());
  });
  asks.clear();
}

}  // namespace crossway::traffic

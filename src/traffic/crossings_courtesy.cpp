// Who goes first at a crossing. Safety rests only on the test of whether a walker is in the band.

#include "traffic/crossings.hpp"
#include "traffic/phases.hpp"
#include "traffic/rules.hpp"

namespace crossway::traffic {
namespace {

constexpr double kBerth = 0.3;
// A driver passes in front of someone who is on their way over only with this much time to spare.
constexpr double kSpareSeconds = 1.5;
constexpr double kCautiousPace = 1.2;
// Where walkers have no priority, drivers stop for one who has found no gap in this long.
constexpr double kWalkersPatience = 30;
constexpr double kDriversPatience = 12;
constexpr double kDriversPatienceAtLights = 40;
constexpr double kDriversTurn = 15;
constexpr double kLongestDriversTurn = 50;
constexpr double kWalkersTurn = 10;
constexpr double kNobodyComing = 3;

bool is_signalled(Aspect aspect) { return aspect != Aspect::Dark && aspect != Aspect::Flashing; }

bool walkers_go_first(const Traffic& traffic, CrossingId id) {
  const Crossing& crossing = traffic.site->crossings[id];
  return crossing.priority || is_signalled(traffic.signals->aspect(crossing)) ||
         traffic.crossing_uses[id].longest_wait > kWalkersPatience;
}

bool is_in_the_way(const CrossingUse::Crosser& walker, Span band, double seconds_to_clear) {
  const double ahead = walker.speed >= 0 ? band.from - walker.body.to : walker.body.from - band.to;
  const double beyond = walker.speed >= 0 ? walker.body.from - band.to : band.from - walker.body.to;
  if (beyond > kBerth) return false;
  return ahead - kBerth <= std::max(kCautiousPace, std::abs(walker.speed)) * (seconds_to_clear + kSpareSeconds);
}

bool is_stood_on(const Traffic& traffic, CrossingId id, double seconds) {
  return std::ranges::any_of(traffic.passing, [&](Ref ref) {
    return traffic.alive(ref) && std::ranges::contains(traffic[ref].passes, id, &Pass::crossing) &&
           traffic.slot(traffic[ref]).still > seconds;
  });
}

/// Whether a driver stops for people who have yet to step out. One inside a junction does so only for a walk signal.
/// A vehicle that stands on the crossing keeps them back, and may be waiting for this one.
bool stops_for_the_kerb(const Traffic& traffic, const Vehicle& vehicle, CrossingId id) {
  if (traffic.turns[id].for_drivers || !walkers_go_first(traffic, id)) return false;
  const double mile = traffic.mile(vehicle);
  if (std::ranges::contains(vehicle.passes, id, &Pass::crossing)) return false;
  if (!is_inside_at(traffic, vehicle, mile) && !stands_in_walkers_way(traffic, vehicle))
    return traffic.crossing_uses[id].longest_wait < kLongWait || !is_stood_on(traffic, id, kLongWait);
  return is_signalled(traffic.signals->aspect(traffic.site->crossings[id])) && !is_stood_on(traffic, id, 1);
}

bool must_wait(const Traffic& traffic, const Vehicle& vehicle, const Pass& pass, bool sure) {
  const CrossingUse& use = traffic.crossing_uses[pass.crossing];
  if (use.waiting > 0 && stops_for_the_kerb(traffic, vehicle, pass.crossing)) return true;
  if (use.crossers.empty()) return false;
  const Slot& slot = traffic.slot(vehicle);
  // Someone who has not come in all this time is held up, perhaps by a vehicle that waits for this one.
  if (slot.still > kLongWait && traffic.now() > vehicle.yielding_since + kLongWait) {
    return std::ranges::any_of(use.crossers, [&](const CrossingUse::Crosser& each) {
      return each.body.to > pass.band.from - kBerth && each.body.from < pass.band.to + kBerth;
    });
  }
  const double pace = std::min(slot.wish, traffic.track(pass.track).is_lane() ? slot.wish : 5.0F);
  const double seconds =
      sure ? time_to_cover(pass.end - traffic.mile(vehicle), slot.speed, 0.7 * slot.acceleration, pace) : kForever;
  return std::ranges::any_of(use.crossers,
                             [&](const CrossingUse::Crosser& each) { return is_in_the_way(each, pass.band, seconds); });
}

void claim_turn(Traffic& traffic, CrossingId id, double waited) {
  CrossingTurn& turn = traffic.turns[id];
  const bool at_lights = is_signalled(traffic.signals->aspect(traffic.site->crossings[id]));
  if (turn.for_drivers || waited < (at_lights ? kDriversPatienceAtLights : kDriversPatience) ||
      traffic.now() < turn.since + kWalkersTurn || traffic.crossing_uses[id].longest_wait > waited)
    return;
  turn = {.for_drivers = true, .since = traffic.now(), .last_driver = traffic.now()};
}

void end_turn_if_due(Traffic& traffic, CrossingId id) {
  CrossingTurn& turn = traffic.turns[id];
  if (!turn.for_drivers) return;
  if (traffic.crossing_uses[id].crossers.empty()) turn.clear_for += traffic.step;
  if (turn.clear_for > kDriversTurn || traffic.now() > turn.last_driver + kNobodyComing ||
      traffic.now() > turn.since + kLongestDriversTurn)
    turn = {.since = traffic.now()};
}

/// Whether a walker would be past every band before the next vehicle gets to it.
bool has_gap(const Traffic& traffic, CrossingId id) {
  const Span road = traffic.site->crossings[id].road;
  bool gap = true;
  for (const Approach& approach : traffic.approaches[id]) {
    const Track& track = traffic.track(approach.track);
    if (says_stop(traffic.signals->aspect(track))) continue;
    const double needed =
        (std::max(approach.band.to - road.from, road.to - approach.band.from) / kCautiousPace) + kSpareSeconds;
    auto visit = [&](Seen seen) {
      const bool comes = seen.position < 0 && -seen.position < seen.slot->speed * needed &&
                         leg_ahead_on(traffic[seen.slot->vehicle], approach.track) != nullptr;
      gap = gap && !comes;
      return gap;
    };
    search_upstream(traffic, approach.track, track.length() - approach.start, 1.2 * track.speed_limit * needed, visit);
  }
  return gap;
}

}  // namespace

bool stands_in_walkers_way(const Traffic& traffic, const Vehicle& vehicle) {
  return !traffic.crossing_uses.empty() && std::ranges::any_of(vehicle.passes, [&](const Pass& pass) {
    return traffic.crossing_uses[pass.crossing].waiting > 0 && pass.start < traffic.mile(vehicle);
  });
}

bool yields_to_walkers(Traffic& traffic, Vehicle& vehicle, std::span<const Pass> passes, bool sure) {
  const bool yields =
      std::ranges::any_of(passes, [&](const Pass& pass) { return must_wait(traffic, vehicle, pass, sure); });
  vehicle.yielding_since = yields ? std::min(vehicle.yielding_since, traffic.now()) : kForever;
  for (const Pass& pass : passes) {
    if (yields) claim_turn(traffic, pass.crossing, traffic.now() - vehicle.yielding_since);
    if (traffic.turns[pass.crossing].for_drivers) traffic.turns[pass.crossing].last_driver = traffic.now();
  }
  return yields;
}

Refusal check_crossings(Traffic& traffic, const Asker& asker) {
  // A crosswalk this near the stop line is the one on the way in.
  constexpr double kEntry = 6;
  if (traffic.crossing_uses.empty()) return {};
  Vehicle& vehicle = *asker.vehicle;
  const auto is_asked = [&](const Leg& leg) { return !leg.lane && leg.end() >= asker.stretch.from; };
  const auto leg = std::ranges::find_if(vehicle.legs, is_asked);
  if (leg == vehicle.legs.end()) return {};
  if (crossing_gate(traffic, vehicle, asker.mile) < kForever)
    return vehicle.yielding_since < kForever ? Refusal{.reason = Hold::Walkers} : Refusal{};
  const Track& movement = traffic.track(leg->track);
  const Aspect aspect = traffic.signals->aspect(movement);
  const double waiting_point = traffic.passage(vehicle, leg->track).waiting_point;
  // On green, a turn that crosses no traffic goes in, and gives way at the crosswalk itself.
  const bool goes_in =
      aspect == Aspect::Green || (aspect == Aspect::Permitted && waiting_point == 0 && !movement.free_turn);
  const double until = goes_in ? std::min(asker.stretch.end, leg->start + kEntry) : asker.stretch.end;
  thread_local std::vector<Pass> passes;
  passes.clear();
  for_each_untaken(traffic, vehicle, asker.mile, [&](const Pass& pass) {
    if (pass.start < until) passes.push_back(pass);
  });
  if (!yields_to_walkers(traffic, vehicle, passes, false)) return {};
  const bool may_advance = waiting_point > 0 && aspect == Aspect::Permitted;
  return {.reason = Hold::Walkers, .at = may_advance ? leg->start + waiting_point : -kForever, .movement = &movement};
}

void take_turns(Traffic& traffic) {
  for (const CrossingId id : traffic.turns.ids()) end_turn_if_due(traffic, id);
}

void publish_crossings(Traffic& traffic) {
  for (const CrossingId id : traffic.crossing_uses.ids()) {
    CrossingUse& use = traffic.crossing_uses[id];
    use.taken.clear();
    use.open =
        !traffic.turns[id].for_drivers && (walkers_go_first(traffic, id) || (use.waiting > 0 && has_gap(traffic, id)));
  }
  for (const Ref ref : traffic.passing) {
    const Vehicle& vehicle = traffic[ref];
    for (const Pass& pass : vehicle.passes) {
      CrossingUse& use = traffic.crossing_uses[pass.crossing];
      use.taken.push_back(pass.band);
      use.open = use.open && use.waiting > 0 && traffic.slot(vehicle).speed > 0 &&
                 crossing_gate(traffic, vehicle, traffic.mile(vehicle)) > pass.end &&
                 is_sure_to_reach(traffic, vehicle, pass.end);
    }
  }
}

}  // namespace crossway::traffic

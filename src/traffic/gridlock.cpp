// Every standing vehicle knows what holds it. A cycle in that is a gridlock, and one of the cycle must give.

#include "traffic/gridlock.hpp"

#include <algorithm>
#include <map>

#include <ranges>
#include "traffic/crossings.hpp"
#include "traffic/demand.hpp"
#include "traffic/driver.hpp"
#include "traffic/intruders.hpp"
#include "traffic/legs.hpp"
#include "traffic/loops.hpp"
#include "traffic/phases.hpp"
#include "traffic/planning.hpp"
#include "traffic/rules.hpp"

namespace crossway::traffic {
namespace {

constexpr double kStallInterval = 3;
constexpr double kGridlockInterval = 6;
constexpr double kSuspectAfter = 12;
constexpr double kDivertAfter = 40;
constexpr double kLongLock = 120;
constexpr double kGiveUpLaneAfter = 240;
constexpr double kRemoveAfter = 400;
constexpr std::size_t kLocalCycle = 24;

/// One that has not yet entered its stretch gives it back. One that has keeps its place in the order, as others may
/// have gone in behind it.
void release_if_stalled(Traffic& traffic, Vehicle& vehicle) {
  const Slot& slot = traffic.slot(vehicle);
  if (slot.still < kStalled || traffic.now() <= vehicle.granted_at + kStalled) return;
  const double mile = vehicle.leg().start + slot.position;
  double gate = next_gate(traffic, vehicle, mile + 1e-4);
  while (gate < vehicle.horizon && is_inside_at(traffic, vehicle, gate))
    gate = next_gate(traffic, vehicle, gate + kStopLineGap + 1e-3);
  if (gate < vehicle.horizon) retract(traffic, vehicle, gate);
}

bool waits_at_closure(const Traffic& traffic, const Vehicle& vehicle) {
  return vehicle.at_closure && vehicle.plan_end - traffic.mile(vehicle) < 2;
}

/// Says whether it did.
bool remove(Traffic& traffic, Vehicle& vehicle) {
  // Any jam may be the tail of a queue at a closure, and needs time to clear after it.
  if (traffic.now() < traffic.closure_waited_at + kRemoveAfter) return false;
  if (vehicle.duty != Duty::Guide)
    count_removal(traffic, vehicle.request, vehicle.track, traffic.slot(vehicle).position);
  take_off(traffic, vehicle);
  return true;
}

bool waits_at_gate(const Traffic& traffic, const Vehicle& vehicle, Hold reason) {
  return vehicle.hold == reason && vehicle.horizon - traffic.mile(vehicle) < 2;
}

LinkId next_link(const Vehicle& vehicle) {
  const std::size_t next = vehicle.leg().route_index + 1;
  return next < vehicle.route.size() ? vehicle.route[next] : LinkId{};
}

/// Has the first, or all, of those who `qualify` take another turn, and says whether any could.
bool divert_some(Traffic& traffic, const std::vector<Ref>& cycle, bool all, bool avoids_own_way, const auto& qualify) {
  bool any = false;
  for (const Ref ref : cycle) {
    Vehicle& vehicle = traffic[ref];
    if ((all || !any) && qualify(vehicle) && divert(traffic, vehicle, avoids_own_way ? next_link(vehicle) : LinkId{}))
      any = true;
  }
  return any;
}

/// For how long all of a cycle have been in one, without moving. Some may have stood far longer, in a mere queue.
double seconds_locked(Traffic& traffic, const std::vector<Ref>& cycle) {
  double seconds = kForever;
  for (const Ref ref : cycle) {
    Vehicle& vehicle = traffic[ref];
    if (vehicle.locked_since < traffic.now() - traffic.slot(vehicle).still - 1) vehicle.locked_since = traffic.now();
    seconds = std::min(seconds, traffic.now() - vehicle.locked_since);
  }
  return seconds;
}

void let_one_push_in(Traffic& traffic, const std::vector<Ref>& cycle, bool is_long) {
  for (const Ref ref : cycle) {
    Vehicle& vehicle = traffic[ref];
    // Round a block of links too short to stand on, each of two may be the other's leader.
    const bool lacks_room =
        waits_at_gate(traffic, vehicle, Hold::NoRoom) || (is_long && waits_at_gate(traffic, vehicle, Hold::Leader));
    if (lacks_room && !vehicle.pushy) {
      vehicle.pushy = true;
      return;
    }
  }
}

/// The remedies, mildest first.
void break_cycle(Traffic& traffic, std::vector<Ref> cycle) {
  const auto still = [&](Ref ref) { return traffic.slot(traffic[ref]).still; };
  const double youngest = std::ranges::min(cycle | std::views::transform(still));
  if (seconds_locked(traffic, cycle) >= kRemoveAfter) {
    const auto inside = std::ranges::find_if(cycle, [&](Ref ref) { return traffic[ref].partial; });
    if (remove(traffic, traffic[inside == cycle.end() ? cycle.front() : *inside])) return;
  }
  if (youngest >= kDivertAfter || youngest <= kSuspectAfter) note_loop(traffic, cycle);
  if (youngest <= kSuspectAfter) std::erase_if(cycle, [&](Ref ref) { return still(ref) < kLongLock; });
  if (cycle.empty()) return;
  const double age = std::ranges::min(cycle | std::views::transform(still));
  const bool is_long = age >= kLongLock;
  // Each comes first in turn, or one whose remedy does nothing would keep the others from theirs.
  const auto round = static_cast<std::size_t>(traffic.now() / kGridlockInterval);
  std::ranges::rotate(cycle, cycle.begin() + (round % cycle.size()));

  const auto waits_for_lane = [&](const Vehicle& vehicle) {
    return vehicle.plan_end - traffic.mile(vehicle) < 2 ||
           (age >= kDivertAfter && vehicle.leg().lane && vehicle.plan_end <= vehicle.leg().end() && vehicle.lets_in);
  };
  if ((divert_some(traffic, cycle, is_long, false, waits_for_lane) && !is_long) || age < kDivertAfter) return;
  // The order of grants may be all that is wrong: those who give up what they have not reached are put in a new one.
  for (const Ref ref : cycle) retract(traffic, traffic[ref], traffic.mile(traffic[ref]) - 1e-6);
  const auto could_turn_off = [&](const Vehicle& vehicle) {
    const bool refused = vehicle.hold == Hold::NoRoom || vehicle.hold == Hold::Blocked || vehicle.hold == Hold::Signal;
    return (refused || is_long) && vehicle.horizon - traffic.mile(vehicle) < 2 && !vehicle.partial;
  };
  if (divert_some(traffic, cycle, is_long, true, could_turn_off)) return;
  // In a loop of whole roads, one who stands in a junction bars the ways out that others are about to take.
  if (cycle.size() > kLocalCycle && age < kGiveUpLaneAfter) return;
  let_one_push_in(traffic, cycle, is_long);
}

/// A vehicle that waits for a lane, or has no way on, need not be in a cycle to be stuck.
void free_if_stranded(Traffic& traffic, Vehicle& vehicle) {
  const double still = traffic.slot(vehicle).still;
  if (still < kGiveUpLaneAfter || vehicle.dwelling || vehicle.at_closure ||
      vehicle.plan_end - traffic.mile(vehicle) > 2)
    return;
  if (!divert(traffic, vehicle, {}) && still > 2 * kRemoveAfter) remove(traffic, vehicle);
}

void undo_gridlocks(Traffic& traffic, const std::vector<Ref>& suspects) {
  std::map<std::uint32_t, std::size_t> walk_of;
  std::vector<Ref> chain;
  const auto is_shut_in = [&](Ref ref) { return waits_at_closure(traffic, traffic[ref]); };
  if (!traffic.closed.empty() && std::ranges::any_of(suspects, is_shut_in)) traffic.closure_waited_at = traffic.now();
  for (std::size_t walk = 0; walk < suspects.size(); ++walk) {
    chain.clear();
    Ref at = suspects[walk];
    // A long lock may run through a roundabout whose ring still creeps round.
    float longest = 0;
    while (traffic.alive(at) && traffic.slot(traffic[at]).still > (longest > kLongLock ? 0 : kSuspectAfter) &&
           walk_of.emplace(at.serial, walk).second) {
      longest = std::max(longest, traffic.slot(traffic[at]).still);
      chain.push_back(at);
      at = held_by(traffic, traffic[at]);
    }
    const auto loop = std::ranges::find(chain, at);
    if (loop != chain.end()) break_cycle(traffic, {loop, chain.end()});
    if (traffic.alive(suspects[walk])) free_if_stranded(traffic, traffic[suspects[walk]]);
  }
}

}  // namespace

void count_removal(Traffic& traffic, const Request& request, TrackId track, double position) {
  traffic.events.removed.push_back(
      {.vehicle = name_of(*traffic.site, request.flow, request.number), .track = track, .position = position});
  --traffic.totals.running;
  ++traffic.totals.removed;
}

Ref held_by(const Traffic& traffic, const Vehicle& vehicle) {
  if (vehicle.dwelling || waits_at_closure(traffic, vehicle) || is_held_by_intruder(traffic, vehicle)) return {};
  Choice choice;
  look_ahead(traffic, vehicle, traffic.slot(vehicle), choice);
  if (choice.held_by) return choice.held_by;
  if (traffic.alive(vehicle.blocker)) return vehicle.blocker;
  // One that keeps off a crosswalk for lack of room may have been refused its gate too, for a reason with no blocker.
  const double mile = traffic.mile(vehicle);
  if (crossing_gate(traffic, vehicle, mile) - mile > 2) return {};
  const Seen leader = leader_of(traffic, vehicle, traffic.slot(vehicle), mile + (2 * traffic.longest_shadow));
  return leader && leader.slot->still > kSuspectAfter ? leader.slot->vehicle : Ref{};
}

void list_standing(Traffic& traffic, std::size_t block) {
  // The tick moves on before `untangle`.
  const bool stalls = traffic.every(kStallInterval, 1);
  const bool gridlocks = traffic.every(kGridlockInterval, 1);
  if (!stalls && !gridlocks) return;
  Errands& errands = traffic.errands[block];
  traffic.for_each_occupied(block, [&](TrackId track) {
    for (const Slot& slot : traffic.tracks[track].slots) {
      const float still = slot.still + static_cast<float>(traffic.step);
      if (still < kStalled || slot.ghost) continue;
      if (stalls && slot.holding && slot.gate > slot.position + 1) errands.stalled.push_back(slot.vehicle);
      // Any gridlock takes in the head of a queue, or someone who needs another lane.
      const bool head = &slot == traffic.tracks[track].slots.data() && slot.red_light == kNoLight;
      if (gridlocks && still > kSuspectAfter &&
          (head || still > kDivertAfter * 2 || (slot.seeking && slot.gate < slot.position + 2)))
        errands.suspects.push_back(slot.vehicle);
    }
  });
}

void untangle(Traffic& traffic) {
  thread_local std::vector<Ref> suspects;
  suspects.clear();
  for (Errands& errands : traffic.errands) {
    for (const Ref ref : errands.suspects) {
      if (traffic.alive(ref)) suspects.push_back(ref);
    }
    errands.suspects.clear();
  }
  if (!traffic.loops.empty() && traffic.every(kGridlockInterval)) review_loops(traffic);
  if (!suspects.empty()) undo_gridlocks(traffic, suspects);
  // Only now: one that has just given back its stretch shows no sign of what holds it.
  for (Errands& errands : traffic.errands) {
    for (const Ref ref : errands.stalled) {
      if (traffic.alive(ref)) release_if_stalled(traffic, traffic[ref]);
    }
    errands.stalled.clear();
  }
}

}  // namespace crossway::traffic
